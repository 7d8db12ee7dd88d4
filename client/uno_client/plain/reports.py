"""The state of things, in lines."""

import time
from collections.abc import Iterator
from itertools import groupby

from uno_protocol.base.text import counted, listed
from uno_protocol.game.tables import MatchInfo, Standing

from ..model.board import Board
from ..model.deck import Deck
from ..model.session import Session
from ..presenter import words
from ..presenter.changes import Changes, Line
from ..presenter.results import by_round, ending, note, scores, tally
from ..presenter.settings import Setting
from ..presenter.waiting import team_of

MAYBE_OLD = "Not connected just now. This is how things stood, and they may have moved on."
_MOST_MISSED = 3


def news(session: Session, changes: Changes) -> Iterator[str]:
    table, topics = session.table, changes.topics
    if table and "table" in topics:
        yield f"You are {session.name}, at {table.name}. Type help to see what you can do."
    if table and "addresses" in topics:
        yield from invitation(session)
    if "table" in topics:
        yield from players(session)
        yield from rules(session)
    yield from _in_brief(changes.lines)
    if "lesson" in topics and session.board and session.board.view.lesson:
        yield session.board.view.lesson
    if "result" in topics:
        yield from result(session)
    if "quiet" in topics and not session.offline:
        yield words.QUIET if session.is_quiet else "The server answers again."
    if "vote" in topics and session.can_vote:
        yield "Type guilty or innocent."
    if "away" in topics and session.is_away:
        yield "Make any move, or type back, to take your seat back."
    if changes.standings is not None:
        yield from _leaderboard(changes.standings)
    if changes.matches is not None:
        yield from _matches(changes.matches)
    if changes.problem:
        yield changes.problem


def _in_brief(lines: list[Line]) -> Iterator[str]:
    for kind, group in groupby(lines, lambda line: line.kind):
        texts = [line.text for line in group]
        if kind == "missed" and len(texts) > _MOST_MISSED + 1:
            yield f"{len(texts) - _MOST_MISSED} earlier things; type missed to hear them. Then:"
            texts = texts[-_MOST_MISSED:]
        yield from (f"[chat] {text}" if kind == "chat" else text for text in texts)


def result(session: Session) -> Iterator[str]:
    if last := session.here and session.here.result:
        yield from (*by_round(last), *last.highlights)
    yield from filter(None, [tally(session)])


def invitation(session: Session) -> Iterator[str]:
    if line := words.join_line(session):
        also = words.also_needed(session)
        yield f"Others can join with: {line}" + f" ({also})" * bool(also)
    if url := words.page_address(session):
        yield f"Or on a phone, at {url}"
    if others := words.other_addresses(session):
        yield others


def status(session: Session) -> Iterator[str]:
    if session.offline:
        yield MAYBE_OLD
    if session.board and session.in_match:
        yield from (*position(session.board), scores(session.board))
        if near := ending(session.board, time.monotonic()):
            yield words.sentence(near)
    else:
        yield from players(session) if session.table else ["You are in the lobby."]


def position(board: Board) -> Iterator[str]:
    view, seats = board.view, len(board.seats)
    yield from top(board)
    order = [((view.seat or 0) + step * view.direction) % seats for step in range(seats)]
    yield f"In playing order: {', '.join(_holding(board, seat) for seat in order)}."
    for seat, cards in enumerate(view.open_hands):
        if cards is not None and seat != view.seat:
            yield f"{board.names[seat]}'s hand: {_by_color(board.deck, cards)}."
    if view.seat is not None:
        yield from hand(board)


def _holding(board: Board, seat: int) -> str:
    """With a verb and a noun, or else it would sound like a card."""
    view, count = board.view, board.view.counts[seat]
    who = "you have" if seat == view.seat else f"{board.names[seat]} has"
    near = f"out at {view.hand_limit}" * board.is_near_limit(seat)
    return f"{who} {counted(count, 'card')}" + "".join(
        f" ({a})" for a in (note(board, seat), near) if a
    )


def top(board: Board) -> Iterator[str]:
    view, deck = board.view, board.deck
    picked = None if deck.color_of(view.top) else view.color
    parts = [deck.name(view.top), *([f"color {deck.color(picked).name}"] if picked else [])]
    parts += [f"on the {side.name}" for key, side in deck.sides.items() if key == view.side]
    parts += [f"with {counted(view.pending_draw, 'card')} to take"] * bool(view.pending_draw)
    yield f"Top card: {', '.join(parts)}."


def hand(board: Board) -> Iterator[str]:
    yield f"Your hand: {_by_color(board.deck, board.view.hand)}."


def backs(board: Board) -> Iterator[str]:
    view, deck = board.view, board.deck
    if not view.backs:
        yield "These cards have only one side."
    for seat, cards in enumerate(view.backs):
        if cards:
            whose = "Your" if seat == view.seat else f"{board.names[seat]}'s"
            yield f"{whose} backs: {_by_color(deck, cards)}."
    if view.draw_back:
        yield f"The draw pile shows {deck.name(view.draw_back)}."


def _by_color(deck: Deck, cards: list[str]) -> str:
    """Each color is said once, with the first of its cards."""
    groups = []
    for _, group in groupby(deck.in_order(cards), deck.color_of):
        first, *rest = group
        groups.append(listed([deck.name(first), *map(deck.face_name, rest)]))
    return "; ".join(groups) or "nothing"


def time_left(board: Board) -> str:
    left = board.time_left(board.received)
    if left is None:
        return ""
    return f" {left[0]:.0f} seconds" + (f", then {left[1]:.0f} in the bank." if left[1] else ".")


def players(session: Session) -> Iterator[str]:
    if table := session.table:
        for index, seat in enumerate(table.seats):
            agreed = "agreed" if seat.ready and not (seat.bot or session.in_match) else ""
            owner = "owner" * (seat.name == table.owner)
            marks = filter(None, (owner, words.seat_marks(seat), team_of(session, index), agreed))
            yield f"  {', '.join([seat.name, *marks])}"
        if table.spectators:
            yield f"  Watching: {', '.join(table.spectators)}"


def rules(session: Session) -> Iterator[str]:
    if table := session.table:
        yield f"Rules ({table.rules_name}):"
        yield from (f"  {sentence}" for sentence in table.summary)


def settings(form: list[Setting]) -> Iterator[str]:
    for section, group in groupby(form, lambda setting: setting.option.info.section):
        yield f"{section}:"
        for each in group:
            changed = "Changed. " * each.differs
            yield f"  set {each.option.name} {each.typed}   ({changed}{each.option.help})"


def _leaderboard(standings: list[Standing]) -> Iterator[str]:
    for place, line in enumerate(standings, 1):
        rating = "" if line.rating is None else f", rating {line.rating}"
        yield f"{place}. {line.name}: {counted(line.wins, 'win')} in {line.matches}{rating}"
    if not standings:
        yield "Nobody is on this board yet."


def _matches(matches: list[MatchInfo]) -> Iterator[str]:
    for match in matches:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(match.ended / 1000))
        yield f"Match {match.id}, {when}: {words.match_line(match)}"
    yield "Type replay and a number." if matches else "There are no more matches."

"""The state of things, in lines."""

import time
from collections.abc import Iterator
from itertools import groupby

from uno_protocol.base.text import counted
from uno_protocol.game.tables import MatchInfo, Standing

from ..model.board import Board
from ..model.session import Session
from ..presenter import words
from ..presenter.changes import Changes
from ..presenter.results import by_round, ending, note, scores, tally
from ..presenter.settings import Setting
from ..presenter.waiting import team_of


def news(session: Session, changes: Changes) -> Iterator[str]:
    table, topics = session.table, changes.topics
    if table and "table" in topics:
        yield f"You are {session.name}, at {table.name}. Type help to see what you can do."
    if table and "addresses" in topics:
        yield from invitation(session)
    if "table" in topics:
        yield from players(session)
        yield from rules(session)
    yield from (f"[chat] {text}" if kind == "chat" else text for kind, text in changes.lines)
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
        yield "Not connected just now. This is how things stood, and they may have moved on."
    if session.board and session.in_match:
        yield from (*position(session.board), scores(session.board))
        if near := ending(session.board, time.monotonic()):
            yield words.sentence(near)
    else:
        yield from players(session) if session.table else ["You are in the lobby."]


def position(board: Board) -> Iterator[str]:
    view, deck = board.view, board.deck
    picked = None if deck.color_of(view.top) else view.color
    color = f", color {deck.color(picked).name}" if picked else ""
    yield f"Top card: {deck.name(view.top)}{color}."
    seats = len(board.seats)
    first = view.seat or 0
    order = [(first + step * view.direction) % seats for step in range(seats)]
    notes = [f" ({text})" if (text := note(board, seat)) else "" for seat in range(seats)]
    counts = (f"{board.names[seat]} {view.counts[seat]}{notes[seat]}" for seat in order)
    yield f"Cards, in playing order: {', '.join(counts)}."
    for seat, hand in enumerate(view.open_hands):
        if hand is not None and seat != view.seat:
            yield f"{board.names[seat]}'s hand: {deck.names(hand)}."
    if view.seat is not None:
        yield f"Your hand: {deck.names(view.hand)}."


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

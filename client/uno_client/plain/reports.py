"""The state of things, in lines."""

import time
from collections.abc import Iterator

from uno_protocol import color_of
from uno_protocol.base.text import counted
from uno_protocol.setup.options import OPTIONS

from ..model.board import Board
from ..model.session import Session
from ..presenter import words


def position(board: Board) -> Iterator[str]:
    view = board.view
    color = f", color {view.color}" if view.color and not color_of(view.top) else ""
    yield f"Top card: {words.card_name(view.top)}{color}."
    seats = len(board.seats)
    first = view.seat or 0
    order = [(first + step * view.direction) % seats for step in range(seats)]
    counts = (f"{board.names[seat]} {view.counts[seat]}" for seat in order)
    yield f"Cards, in playing order: {', '.join(counts)}."
    for seat, hand in enumerate(view.open_hands):
        if hand is not None and seat != view.seat:
            yield f"{board.names[seat]}'s hand: {words.card_names(hand)}."
    if view.seat is not None:
        yield f"Your hand: {words.card_names(view.hand)}."


def scores(board: Board) -> str:
    pairs = zip(board.names, board.view.scores, strict=True)
    return f"Scores: {', '.join(f'{name} {score}' for name, score in pairs)}."


def time_left(board: Board) -> str:
    left = board.time_left(board.received)
    if left is None:
        return ""
    return f" {left[0]:.0f} seconds" + (f", then {left[1]:.0f} in the bank." if left[1] else ".")


def players(session: Session) -> Iterator[str]:
    if table := session.table:
        for seat in table.seats:
            agreed = "agreed" if seat.ready and not (seat.bot or session.in_match) else ""
            marks = filter(
                None, ("owner" * (seat.name == table.owner), words.seat_marks(seat), agreed)
            )
            yield f"  {', '.join([seat.name, *marks])}"
        if table.spectators:
            yield f"  Watching: {', '.join(table.spectators)}"


def rules(session: Session) -> Iterator[str]:
    if table := session.table:
        yield f"Rules ({table.rules.preset}):"
        yield from (f"  {sentence}" for sentence in table.summary)


def settings(session: Session) -> Iterator[str]:
    if table := session.table:
        for name, option in OPTIONS.items():
            value = option.show(table.rules, table.clock)
            yield f"  set {name} {value}   ({option.help})"


def leaderboard(session: Session) -> Iterator[str]:
    for place, line in enumerate(session.standings or [], 1):
        yield f"{place}. {line.name}: {counted(line.wins, 'win')} in {line.matches}"
    if not session.standings:
        yield "Nobody has finished a match here yet."


def matches(session: Session) -> Iterator[str]:
    for match in session.matches or []:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(match.ended / 1000))
        yield f"Match {match.id}, {when}: {words.match_line(match)}"
    yield "Type replay and a number." if session.matches else "There are no more matches."

"""What moves on the table. It follows from the newest update and the time alone, so it holds up
nothing, and the next update cuts it short."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from uno_protocol import events as e

from ...model.board import Board
from ..canvas.screen import Area, Screen
from ..state import Ui
from ..widgets.cards import draw_back, draw_card
from .layout import Layout

FRAME_SECONDS = 0.06
_BEAT_SECONDS = 0.3  # for each event that moves something
_MOST_BEATS = 3
_MOST_DRAWN = 4


class Flight(NamedTuple):
    start: Area
    end: Area
    progress: float
    card: str | None = None  # face down without one


@dataclass
class Motion:
    flights: list[Flight] = field(default_factory=list)
    is_early: bool = False  # the piles are still as they were before the update
    is_unturned: bool = False  # and so is the hand
    facing: float = 1  # falls to 0 as every card is turned on edge
    rush: float | None = None  # while play turns round


_MOVING = e.Played | e.Drew | e.Swapped | e.Rotated | e.HandsShuffled | e.Reversed | e.Flipped


def motion_of(ui: Ui, screen: Screen, layout: Layout, board: Board) -> Motion:
    if not (ui.profile.motion and board.before and layout.seats) or board.is_hurried:
        return Motion()
    events = [event for event in board.update.events if isinstance(event, _MOVING)][:_MOST_BEATS]
    beat, progress = divmod((ui.now - board.received) / _BEAT_SECONDS, 1)
    if not 0 <= beat < len(events):
        return Motion()
    screen.redraw_in(FRAME_SECONDS)
    event = events[int(beat)]
    is_unturned = any(isinstance(later, e.Flipped) for later in events[int(beat) + 1 :])
    if isinstance(event, e.Flipped):
        is_unturned = progress < 0.5
        return Motion([], is_unturned, is_unturned, abs(1 - 2 * progress))
    if isinstance(event, e.Reversed):
        return Motion(rush=progress)
    flights = [f for f in _flights(event, layout, board, progress) if 0 <= f.progress <= 1]
    return Motion(flights, isinstance(event, e.Played), is_unturned)


def _flights(event: e.Event, layout: Layout, board: Board, progress: float) -> Iterator[Flight]:
    def place(seat: int) -> Area:
        return layout.hand if seat == board.view.seat else layout.seats[seat]

    holders = [seat for seat, count in enumerate(board.view.counts) if count]
    match event:
        case e.Played():
            yield Flight(place(event.seat), layout.top, progress, event.card)
        case e.Drew():
            count = min(event.count, _MOST_DRAWN)
            for n in range(count):
                own = progress * (1 + (count - 1) / 3) - n / 3
                yield Flight(layout.draw_pile, place(event.seat), own)
        case e.Swapped():
            yield Flight(place(event.seat), place(event.target), progress)
            yield Flight(place(event.target), place(event.seat), progress)
        case e.Rotated():
            for index, seat in enumerate(holders):
                taker = holders[(index + event.direction) % len(holders)]
                yield Flight(place(seat), place(taker), progress)
        case e.HandsShuffled():
            yield from (Flight(layout.top, place(seat), progress) for seat in holders)


def draw_flights(screen: Screen, layout: Layout, board: Board, motion: Motion) -> None:
    columns, rows = (7, 5) if layout.top.height > 7 else (5, 3)
    for start, end, progress, card in motion.flights:
        eased = 0.15 + 0.85 * progress * (2 - progress)
        x = (start.x + start.width / 2) * (1 - eased) + (end.x + end.width / 2) * eased
        y = (start.y + start.height / 2) * (1 - eased) + (end.y + end.height / 2) * eased
        area = Area(round(x - columns / 2), round(y - rows / 2), columns, rows)
        if card:
            draw_card(screen, area, board.deck, card, side=board.view.side)
        else:
            draw_back(screen, area)

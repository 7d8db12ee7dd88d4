"""The table's layout, for a live match and for a replay."""

from collections.abc import Callable
from typing import NamedTuple

from ...model.board import Board
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..state import Ui
from . import players_and_piles
from .cards import chips

_FULL_WIDTH = 72


class Places(NamedTuple):
    side: Area  # for the log, and for questions
    hand: Area
    draw_pile: Area | None


def lay_table(ui: Ui, screen: Screen, board: Board) -> Places:
    """Draws the players and the piles, and says where the rest goes."""
    body, seats = screen.body, len(board.seats)
    hand_rows = 9 if body.height >= 30 else 7 if body.height >= seats + 16 else 6
    middle = body.top(body.height - hand_rows).inset(1)
    if screen.width < _FULL_WIDTH or middle.height < seats + 5:
        return _lay_small_table(ui, screen, board)
    hand = body.below(middle.height).inset(1)
    left = middle._replace(width=min(max(screen.width * 9 // 20, 40), 60))
    spacious = left.height >= 2 * seats + 10
    rows = 2 * seats + 1 if spacious else min(seats + 1, left.height - 5)
    left = left.below(left.height >= rows + 10)
    players_and_piles.players(ui, screen, left.top(rows), board)
    draw_pile = players_and_piles.piles(
        ui, screen, left.below(rows + (left.height in (rows + 6, rows + 8))), board
    )
    for y in range(middle.y, middle.bottom):
        screen.put(left.right + 1, y, "│", styles.DIM)
    side = Area(left.right + 3, middle.y, middle.right - left.right - 3, middle.height)
    return Places(side, hand, draw_pile)


def _lay_small_table(ui: Ui, screen: Screen, board: Board) -> Places:
    body = screen.body
    middle = body.top(body.height - (6 if body.height >= 16 else 2))
    rest = players_and_piles.players_in_brief(ui, screen, middle, board)
    players_and_piles.piles_in_brief(ui, screen, rest.top(1), board)
    return Places(rest.below(1), body.below(middle.height), None)


def open_hands(screen: Screen, area: Area, board: Board) -> Area:
    """Other people's face-up hands. Gives the area that is left."""
    view = board.view
    hands = [
        (s, view.open_hands[s]) for s in players_and_piles.playing_order(view) if view.open_hands
    ]
    showing = [(seat, hand) for seat, hand in hands if hand and seat != view.seat]
    if not showing:
        return area
    share = max((area.height - 3) // len(showing), 1)
    for seat, hand in showing[: area.height]:
        screen.put(area.x, area.y, board.names[seat], styles.BOLD, 7)
        area = area.below(
            chips(screen, Area(area.x + 8, area.y, area.width - 8, share), board.deck, hand)
        )
    if area.height:
        screen.put(area.x, area.y, "─" * area.width, styles.DIM)
    return area.below(1)


def all_hands(ui: Ui, screen: Screen, current: Callable[[], Board | None]) -> None:
    screen.title = "Open hands"
    screen.on(("escape", "enter", "o"), ui.close, "back")
    area = screen.body.inset(1).below(1)
    if board := current():
        for name, hand in zip(board.names, board.view.open_hands, strict=False):
            if hand and area.height:
                screen.put(area.x, area.y, name, styles.BOLD, 12)
                area = area.below(
                    chips(
                        screen,
                        Area(area.x + 13, area.y, area.width - 13, area.height),
                        board.deck,
                        hand,
                    )
                )

"""The scoring of a round, and the result of a match."""

import math
from collections.abc import Sequence

from ...model.board import Board
from ...presenter.changes import Line
from ...presenter.results import headline, note, ranking
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import width
from ..state import Ui
from ..widgets.cards import chips
from ..widgets.log import log


def round_result(ui: Ui, screen: Screen, board: Board, lines: Sequence[Line]) -> None:
    scoreboard(ui, screen, board, lines)
    if board.clock:
        left = max(board.clock.break_ms / 1000 - (ui.now - board.received), 0)
        screen.say(f"Round {board.view.round + 1} is dealt in {math.ceil(left)} s.")
        if left:
            screen.redraw_in(left % 1 or 1)


def scoreboard(ui: Ui, screen: Screen, board: Board, lines: Sequence[Line]) -> None:
    view, names = board.view, board.names
    area = screen.body.inset(max((screen.width - 96) // 2, 1))
    roomy = area.height >= len(names) + 8
    screen.put_centered(area, area.y + roomy, f"  {headline(board)}  ", styles.CALL)
    area = area.below(3 if roomy else 1)
    column = min(max(map(width, names)), area.width // 4) + 3
    notes = [note(board, seat) for seat in range(len(names))]
    aside = max(map(width, notes)) + 1 if board.teams else 0  # or else it stands for the hand
    hands = Area(area.x + column + 14 + aside, area.y, area.width - column - 14 - aside, 1)
    if roomy:
        screen.put(area.x + column, area.y, f"score  round  {' ' * aside}cards left", styles.DIM)
        area = area.below(1)
    share = max((area.height - 4) // len(names), 1)
    for seat in ranking(board)[: area.height]:
        style = styles.BOLD if seat == view.seat or seat in view.winners else ""
        screen.put(area.x, area.y, "*" if seat in view.winners else "", styles.BOLD)
        screen.put(area.x + 2, area.y, names[seat], style, column - 3)
        gain = f"+{view.points[seat]}" if view.points and view.points[seat] else ""
        screen.put(area.x + column, area.y, f"{view.scores[seat]:>5}  {gain:>5}", style)
        hand = view.open_hands[seat] if view.open_hands else None
        if aside or not hand:
            screen.put(hands.x - aside, area.y, notes[seat], styles.DIM)
        area = area.below(
            chips(screen, hands._replace(y=area.y, height=share), board.deck, hand or [])
        )
    if area.height > 2:
        screen.put(area.x, area.y + 1, "─" * area.width, styles.DIM)
        log(ui, screen, area.below(2), board.deck, lines)

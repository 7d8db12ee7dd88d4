"""The time that is left for the open decision."""

import math

from ...model.board import Board
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..state import Ui

_WARNING_SECONDS = 5


def clock(ui: Ui, screen: Screen, area: Area, board: Board) -> None:
    left = board.time_left(ui.now)
    if left is None or board.clock is None or area.width < 5:
        return
    turn, bank = left
    in_bank = bool(not turn and bank)
    seconds, whole = (bank or 0, board.clock.bank_ms) if in_bank else (turn, board.clock.turn_ms)
    warns = in_bank or turn <= min(_WARNING_SECONDS, board.clock.turn_ms / 3000)
    label = f"{_span(seconds):>4}{'!' if warns else ' '}"
    has_bank = bank is not None and board.clock.bank_ms and area.width >= 18
    aside = "" if not has_bank else " the bank" if in_bank else f"bank {_span(bank or 0)}"
    cells = max(area.width - len(label) - len(aside), 0)
    full = min(math.ceil(cells * math.ceil(seconds) * 1000 / max(whole, 1)), cells)
    x = screen.put(area.x, area.y, "━" * full, styles.URGENT if warns else styles.CALM)
    x = screen.put(x, area.y, "─" * (cells - full), styles.DIM)
    x = screen.put(x, area.y, label, styles.ALERT if warns else styles.BOLD)
    screen.put(x, area.y, aside, styles.BOLD if in_bank else styles.DIM)
    if seconds and not board.stopped:
        screen.redraw_in(seconds % 1 or 1)


def _span(seconds: float) -> str:
    whole = math.ceil(seconds)
    return (
        f"{whole}s" if whole < 600 else f"{whole // 60}m" if whole < 36000 else f"{whole // 3600}h"
    )

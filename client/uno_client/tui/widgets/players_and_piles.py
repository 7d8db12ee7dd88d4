"""The middle of the table: the players, the piles and the clock."""

import math

from uno_protocol import View

from ...model.board import Board
from ...presenter.results import note
from ...presenter.words import seat_marks
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import fit, width
from ..state import Ui
from .acting import reaction
from .cards import chip_text, draw_back, draw_card

_WARNING_SECONDS = 5


def playing_order(view: View) -> list[int]:
    """From this player down. The rows stay put when play turns round; the arrows turn instead."""
    seats = len(view.counts)
    return [((view.seat or 0) + step) % seats for step in range(seats)]


def _is_out(view: View, seat: int) -> bool:
    return seat in view.knocked_out or not view.counts[seat]


def _badge(board: Board, seat: int) -> tuple[str, str]:
    view = board.view
    if _is_out(view, seat):
        return note(board, seat), styles.BOLD
    if seat in view.uncalled:
        return "UNO?", styles.ALERT
    if view.discards_owed and view.discards_owed[seat]:
        return f"-{view.discards_owed[seat]}", styles.CHOSEN
    return ("UNO!", styles.CALL) if view.counts[seat] == 1 else ("", "")


def players(ui: Ui, screen: Screen, area: Area, board: Board) -> None:
    view = board.view
    gap = 2 if area.height >= 2 * len(board.seats) + 1 else 1
    longest = max(width(seat.name) + 8 for seat in board.seats)  # with room for a mark
    bar = min(max(area.width - 16 - longest, 5), 20)
    cards_x = area.right - bar - 9
    if area.height > len(board.seats):
        screen.put(area.x + 7, area.y, "player", styles.DIM)
        screen.put(cards_x, area.y, "cards", styles.DIM)
        screen.put_right(area.right, area.y, "score", styles.DIM)
        area = area.below(1)
    for row, seat in enumerate(playing_order(view)):
        y, on_turn = area.y + row * gap, seat in view.waiting
        arrow = "↓" if view.direction == 1 else "↑"
        if on_turn:
            screen.put(area.x, y, f"{arrow}    ▶", styles.BOLD)
        else:
            screen.put(area.x, y, f"{arrow} {'next' if seat == view.next else ''}", styles.DIM)
        mark = (
            "you"
            if seat == view.seat and not board.seats[seat].away
            else seat_marks(board.seats[seat])
        )
        mark = mark.split()[-1] if mark else ""
        if mark in ("", "bot") and not _is_out(view, seat):
            mark = note(board, seat) or mark
        room = cards_x - area.x - 8 - (len(mark) + 1 if mark else 0)
        x = screen.put(area.x + 7, y, board.names[seat], styles.CHOSEN if on_turn else "", room)
        screen.put(x + 1, y, mark, styles.DIM if mark in ("you", "bot") else styles.BOLD)
        count = view.counts[seat]
        screen.put(cards_x, y, f"{count:>2}", styles.BOLD)
        badge, style = reaction(ui, screen, board.names[seat]) or _badge(board, seat)
        bars = "▮" * count if count <= bar else "▮" * bar + "+"
        screen.put(cards_x + 3, y, badge or bars, style, bar + 1)
        screen.put_right(area.right, y, str(view.scores[seat]))


def players_in_brief(ui: Ui, screen: Screen, area: Area, board: Board) -> Area:
    """For a small window. Gives the area that is left."""
    view, x, y = board.view, area.x, area.y
    for seat in playing_order(view):
        badge, style = reaction(ui, screen, board.names[seat]) or _badge(board, seat)
        name = fit(board.names[seat], 8 if len(board.seats) < 7 else 4)
        text = f"{'▶' * (seat in view.waiting)}{name} {view.counts[seat]}"
        if x + width(text) + len(badge) + 2 > area.right:
            x, y = area.x, y + 1
        x = screen.put(x, y, text, styles.CHOSEN if seat in view.waiting else "")
        x = screen.put(x + bool(badge), y, badge, style)
        x = screen.put(x, y, " → " if view.direction == 1 else " ← ", styles.DIM)
    return area.below(y - area.y + 1)


def piles(ui: Ui, screen: Screen, area: Area, board: Board) -> Area:
    """Gives the draw pile's place."""
    view = board.view
    height = 7 if area.height >= 7 else 5
    size = 11 if height == 7 else 7
    spare = max(area.width - size - 29, 0) // 2
    y = area.y + (area.height - height) // 2
    back = Area(area.x + spare, y + (height - 5) // 2, 7, 5)
    top = Area(back.right + 1, y, size, height)
    draw_back(screen, back, view.draw_pile)
    draw_card(screen, top, board.deck, view.top, picked=view.color)
    beside = Area(top.right + 2, y + (height - 5) // 2, min(area.right - top.right - 2, 24), 5)
    x = _color(screen, beside.x, beside.y, board)
    if view.pending_draw:
        screen.put(
            x + 1, beside.y, f" draw {view.pending_draw} ", styles.CALL, beside.right - x - 1
        )
    clock(ui, screen, beside.below(2), board)
    return back


def piles_in_brief(ui: Ui, screen: Screen, area: Area, board: Board) -> None:
    view = board.view
    x = screen.put(area.x, area.y, "Top ")
    paint = styles.of_color(board.deck, view.color)
    x = screen.put(x, area.y, chip_text(board.deck, view.top), f"{paint} bold")
    x = _color(screen, x + 1, area.y, board)
    if view.pending_draw:
        x = screen.put(x + 1, area.y, f"+{view.pending_draw}", styles.CALL)
    clock(ui, screen, Area(x + 2, area.y, min(area.right - x - 2, 20), 1), board)


def _color(screen: Screen, x: int, y: int, board: Board) -> int:
    deck, color = board.deck, board.view.color
    name = deck.color(color).name if color else "no color"
    return screen.put(x, y, f" {name.upper()} ", f"{styles.of_color(deck, color)} bold")


def clock(ui: Ui, screen: Screen, area: Area, board: Board) -> None:
    left = board.time_left(ui.now)
    if left is None or board.clock is None:
        return
    turn, bank = left
    in_bank = bool(not turn and bank)
    seconds, whole = (bank or 0, board.clock.bank_ms) if in_bank else (turn, board.clock.turn_ms)
    warns = in_bank or turn <= min(_WARNING_SECONDS, board.clock.turn_ms / 3000)
    label = f"{_span(seconds):>4}{'!' if warns else ' '}"
    cells = max(area.width - len(label), 0)
    halves = min(math.ceil(2 * cells * seconds * 1000 / max(whole, 1)), 2 * cells)
    bar = ("█" * (halves // 2) + "▌" * (halves % 2)).ljust(cells, "░")
    x = screen.put(area.x, area.y, bar, "fg:ansired" if warns else "fg:ansicyan")
    screen.put(x, area.y, label, styles.ALERT if warns else styles.BOLD)
    if area.height > 1 and bank is not None and board.clock.bank_ms:
        words = "using the bank" if in_bank else f"bank {_span(bank)}"
        screen.put(area.x, area.y + 1, words, styles.BOLD if in_bank else styles.DIM)
    if seconds and not board.stopped:
        beat = 0.5 if board.view.seat in board.view.waiting else 1
        screen.redraw_in(seconds % beat or beat)


def _span(seconds: float) -> str:
    whole = math.ceil(seconds)
    return (
        f"{whole}s" if whole < 600 else f"{whole // 60}m" if whole < 36000 else f"{whole // 3600}h"
    )

"""The scoring of a round, and the result of a match."""

import math
from collections.abc import Sequence

from uno_protocol.base.text import listed

from ...model.board import Board
from ...presenter.changes import Line
from ...presenter.presenter import Presenter
from ...presenter.results import (
    by_round,
    hand_sum,
    note,
    ranking,
    round_sum,
    skipping_break,
    still_reading,
    tally,
)
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import fit_lines, width, wrap
from ..state import Ui
from ..table.feed import draw_feed, offer_whole_log
from ..table.podium import draw_podium
from ..table.seats import mark
from ..widgets.acting import reaction
from ..widgets.cards import chips
from ..widgets.menu import document, scrolled


def round_result(ui: Ui, screen: Screen, presenter: Presenter, board: Board) -> None:
    scoreboard(ui, screen, board, presenter.log)
    if board.clock is None:
        return
    left = max(board.clock.break_ms / 1000 - (ui.now - board.received), 0)
    if left:
        screen.redraw_in(left % 1 or 1)
    dealing = f"Round {board.view.round + 1} is dealt in {math.ceil(left)} s"
    if skip := skipping_break(presenter.session):
        screen.say(f"{dealing}, or once everyone has pressed Enter.", styles.YOUR_TURN)
        screen.on("enter", lambda: presenter.do(skip) if ui.is_listening else None, "go on")
    elif any(seat.skips_break for seat in board.seats) and (names := still_reading(board)):
        screen.say(f"{dealing}. Waiting for {listed(names)}.")
    screen.say(f"{dealing}.")


def rounds_page(ui: Ui, screen: Screen) -> None:
    assert ui.session
    screen.title = "The last match, round by round"
    screen.on(("escape", "enter", "v"), ui.close, "back")
    if result := ui.session.here and ui.session.here.result:
        totals = ", ".join(f"{n} {s}" for n, s in zip(result.names, result.scores, strict=True))
        paragraphs = [
            *((line, "") for line in by_round(result)),
            (f"In all: {totals}.", styles.BOLD),
        ]
        paragraphs += [(line, "") for line in ("", *result.highlights, "", tally(ui.session))]
        document(ui, screen, screen.body.inset(1).below(1), paragraphs)


def scoreboard(
    ui: Ui, screen: Screen, board: Board, lines: Sequence[Line], remarks: Sequence[str] = ()
) -> None:
    seats = len(board.seats)
    area = screen.body.inset(max((screen.width - 110) // 2, 1))
    remark_rows = sum(len(wrap(remark, area.width)) for remark in remarks)
    area = draw_podium(ui, screen, area, board, area.height - seats - remark_rows - 3)
    is_roomy = area.height >= 2 * seats + remark_rows + 6
    area = _standings(ui, screen, area, board, 1 + is_roomy)
    for remark in filter(None, [round_sum(board), *remarks]):
        for line in fit_lines(remark, area.width, area.height):
            screen.put_centered(area, area.y, line, "" if remark in remarks else styles.BOLD)
            area = area.below(1)
    rows = min(area.height - (area.height > 1), 5)
    draw_feed(screen, area.below(area.height - rows), board.deck, lines, 0)
    offer_whole_log(ui, screen, screen.body.inset(1), board.deck, lines)


def _standings(ui: Ui, screen: Screen, area: Area, board: Board, gap: int) -> Area:
    """Gives the area that is left below them."""
    view, names = board.view, board.names
    column = area.x + min(max(map(width, names)), area.width // 4) + 4
    bar = area.width // 7 if area.width >= 70 else 0
    notes = [note(board, seat) for seat in range(len(names))]
    aside = max(map(width, notes)) + 1 if board.teams else 0  # or else it stands for the hand
    left = column + bar + 14 + aside
    if area.height > len(names) + 1:
        screen.put(column, area.y, f"score{' ' * bar}  round  {' ' * aside}cards left", styles.DIM)
        area = area.below(1)
    ranked = ranking(board)
    is_cut = len(ranked) > area.height  # and then the last column is for the arrows
    for seat in (ranked[place] for place in scrolled(ui, screen, area, len(ranked))):
        y, style = area.y, styles.BOLD if seat == view.seat or seat in view.winners else ""
        sign, ink = mark(board, seat)
        screen.ground(area._replace(width=area.width - is_cut, height=1), styles.PLATE)
        screen.put(area.x, y, sign, ink)
        name = styles.ON_TURN if seat in view.winners else f"{ink} {style}"
        screen.put(area.x + 2, y, names[seat], name, column - area.x - 3)
        screen.put(column, y, f"{view.scores[seat]:>5}", style)
        share = (bar - 1) * view.scores[seat] / max(*view.scores, 1)
        screen.put(column + 6, y, "━" * math.ceil(share), ink)
        gain = f"+{view.points[seat]}" if view.points and view.points[seat] else ""
        screen.put(column + bar + 7, y, f"{gain:>5}", styles.GOLD)
        if said := reaction(ui, screen, names[seat]):
            screen.put(column, y, *said)
        hand = board.deck.in_order(view.open_hands[seat] or []) if view.open_hands else []
        if aside or not hand:
            screen.put(left - aside, y, notes[seat], styles.DIM)
        total = hand_sum(board, seat)
        if len(total) + 4 * len(hand) > area.right - left:
            total = total.rpartition(" ")[2]
        end = screen.put_right(area.right - 1, y, total)
        chips(screen, Area(left, y, end - left - 1, 1), board.deck, hand)
        area = area.below(gap)
    return area.below(gap == 1 and area.height > 4)

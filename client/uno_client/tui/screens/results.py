"""The scoring of a round, and the result of a match."""

import math
from collections.abc import Sequence

from uno_protocol.base.text import listed

from ...model.board import Board
from ...presenter.changes import Line
from ...presenter.presenter import Presenter
from ...presenter.results import (
    by_round,
    headline,
    note,
    ranking,
    skipping_break,
    still_reading,
    tally,
)
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import width
from ..state import Ui
from ..widgets.acting import reaction
from ..widgets.cards import chips
from ..widgets.log import log
from ..widgets.menu import document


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
        if said := reaction(ui, screen, names[seat]):
            screen.put(area.x + column, area.y, *said)
        if aside or not hand:
            screen.put(hands.x - aside, area.y, notes[seat], styles.DIM)
        area = area.below(
            chips(screen, hands._replace(y=area.y, height=share), board.deck, hand or [])
        )
    if remarks:
        area = area.below(area.height > len(remarks) + 1)
    for remark in remarks:
        area = screen.paragraph(area, remark)
    if area.height > 2:
        screen.put(area.x, area.y + 1, "─" * area.width, styles.DIM)
        log(ui, screen, area.below(2), board.deck, lines)

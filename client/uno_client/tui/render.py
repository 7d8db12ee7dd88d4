"""A whole frame: which screen it is, and the lines above and below it."""

from contextlib import suppress
from functools import partial

from ..presenter.presenter import Presenter
from ..presenter.words import QUIET
from .canvas import styles
from .canvas.screen import Area, Screen
from .canvas.text import fit_lines, width
from .screens import history, home, pages, waiting_room
from .screens.lobby import lobby
from .screens.match import match_screen
from .state import Ui

SMALLEST = (36, 10)


def render(ui: Ui, columns: int, rows: int) -> Screen:
    screen = Screen(columns, rows, unicode=ui.unicode, is_rich=ui.is_rich)
    if columns < SMALLEST[0] or rows < SMALLEST[1]:
        words = f"This window is too small. UNO needs {SMALLEST[0]}x{SMALLEST[1]}."
        screen.paragraph(Area(0, 0, columns, rows), words)
        return screen
    if ui.adjusted_until is not None:
        screen.redraw_in(max(ui.adjusted_until - ui.now, 0))
    _speak_first(ui, screen)
    if ui.pages:
        ui.pages[-1](ui, screen)
        screen.on("escape", ui.close, "back")
    elif ui.presenter is None:
        home.home(ui, screen)
    else:
        _session_screen(ui, screen, ui.presenter)
    screen.on("q", partial(pages.ask_to_quit, ui, "q"))
    _title(ui, screen)
    _foot(ui, screen)
    return screen


def _session_screen(ui: Ui, screen: Screen, presenter: Presenter) -> None:
    session = presenter.session
    if session.role == "replay":
        history.replay_screen(ui, screen)
    elif session.table is None:
        lobby(ui, screen, presenter)
    elif session.in_match:
        if session.board:
            match_screen(ui, screen, presenter, session.board)
    elif session.board:
        waiting_room.match_result(ui, screen, presenter, session.board)
    else:
        waiting_room.waiting_room(ui, screen, presenter)
    if session.offline:
        screen.disable()  # what it shows may be old, and none of its keys could work
        screen.on("q", partial(pages.ask_to_quit, ui, "q"), "quit")


def _speak_first(ui: Ui, screen: Screen) -> None:
    if ui.flash and ui.now < ui.flash_until:
        screen.say(ui.flash, styles.ALERT)
        screen.redraw_in(ui.flash_until - ui.now)
    if ui.session and ui.session.offline and not ui.pages:
        stopped, hosts = ui.session.server_stopping, ui.session.role == "host"
        why = "The server has stopped." if stopped else "Connection lost."
        then = "`uno host` starts it again." if stopped and hosts else "Your seat is kept."
        screen.say(f"{why} Reconnecting… {then}", styles.ALERT)
    elif ui.session and ui.session.is_quiet:
        screen.say(QUIET, styles.ALERT)
    if entry := ui.entry:
        with suppress(ValueError):
            screen.say(entry.preview(entry.text), styles.BOLD)
        screen.say(entry.help)


def _title(ui: Ui, screen: Screen) -> None:
    session = ui.session
    screen.fill(Area(0, 0, screen.width, 1), styles.BAR)
    x = screen.put(0, 0, " UNO ", styles.ALERT)
    right = screen.width
    if session:
        alerts = ["Your turn!" * (session.my_turn and bool(ui.pages)), session.warning]
        alerts.append("Agree now!" * (session.must_agree and bool(ui.pages)))
        alerts.append("Offline" if session.offline else None)
        for alert in filter(None, alerts):
            right = screen.put_right(right, 0, f" {alert} ", styles.CALL)
        if right - x > width(screen.title) + width(session.name) + 3:
            right = screen.put_right(right, 0, f"{session.name} ", styles.BAR)
    screen.put(x + 1, 0, screen.title, f"{styles.BAR} bold", right - x - 2)


def _foot(ui: Ui, screen: Screen) -> None:
    y = screen.height - 2
    may_cover = screen.prompt_style in (styles.ALERT, styles.BOLD)  # others take only blank rows
    rows = 1
    while rows < y and (may_cover or screen.is_blank(y - rows)):
        rows += 1
    lines = fit_lines(screen.prompt, screen.width - 2, rows)
    for row, line in enumerate(lines, y + 1 - len(lines)):
        screen.fill(Area(0, row, screen.width, 1), screen.prompt_style)
        screen.put(1, row, line, screen.prompt_style, screen.width - 2)
    right = screen.width
    if "?" not in screen.keys:
        screen.on("?", partial(ui.open, pages.help_page))
        right = screen.put_right(right - 1, y + 1, "? help")
        screen.put(right, y + 1, "?", styles.BOLD)
        screen.on_click(Area(right, y + 1, 6, 1), screen.keys["?"])
    x = 1
    for key, label, act in screen.hints:
        size = width(key) + 1 + width(label)
        if x + size < right or x == 1:
            end = screen.put(
                screen.put(x, y + 1, key, styles.BOLD) + 1,
                y + 1,
                label,
                most=right - x - width(key) - 2,
            )
            if act:
                screen.on_click(Area(x, y + 1, size, 1), act)
            x = end + 3

"""From the model to a frame: which screen it is, and the lines above and below it."""

from contextlib import suppress
from functools import partial

from ..words import sentence
from . import home, pages, styles, waiting
from .match import match_screen
from .model import Ui
from .screen import Area, Screen
from .text import width, wrap

SMALLEST = (36, 10)

# A key that comes this soon after the screen changed was meant for the screen before.
_REACTION_SECONDS = 0.25
_READING_SECONDS = 1.0


def catch_up(ui: Ui) -> None:
    """Brings the interface in step with a session that has changed."""
    session = ui.session
    if session is None:
        return
    if _changed(ui, "offline", bool(session.offline)):
        ui.flash = None
    if session.problem:
        ui.tell(session.problem)
        session.problem = None
    table, board = session.table, session.board
    place = (table.id, table.status, session.is_owner) if table else None
    if _changed(ui, "place", place):
        ui.pages.clear()
        ui.scroll.clear()
    if _changed(ui, "rules", table and table.summary) and table and board and not session.in_match:
        session.board = None  # new rules must be seen before they are agreed to
    if _changed(ui, "revision", table and table.revision) and not (session.is_owner and ui.pages):
        ui.hush(_READING_SECONDS if board else _REACTION_SECONDS)
    if _changed(ui, "decision", (board and board.view.turn, session.is_away)):
        ui.hush(_REACTION_SECONDS)
        ui.cursors.pop("question", None)
    if _changed(ui, "round", board and board.view.round):
        ui.uno_armed = False
    lines = session.lines_logged
    if ui.scroll.get("log"):
        ui.scroll["log"] += lines - ui.lines_seen  # what is being read stays in place
    ui.lines_seen = lines


def _changed(ui: Ui, what: str, value: object) -> bool:
    before, ui.seen[what] = ui.seen.get(what), value
    return before != value


def render(ui: Ui, columns: int, rows: int) -> Screen:
    screen = Screen(columns, rows, unicode=ui.unicode)
    if columns < SMALLEST[0] or rows < SMALLEST[1]:
        words = f"This window is too small. UNO needs {SMALLEST[0]}x{SMALLEST[1]}."
        screen.paragraph(Area(0, 0, columns, rows), words)
        return screen
    _speak_first(ui, screen)
    session = ui.session
    if ui.pages:
        ui.pages[-1](ui, screen)
        screen.on("escape", ui.close, "back")
    elif session is None:
        home.home(ui, screen)
    elif session.table is None:
        home.lobby(ui, screen, session)
    elif session.in_match:
        if session.board:
            match_screen(ui, screen, session, session.board)
    elif session.board:
        waiting.match_result(ui, screen, session, session.board)
    else:
        waiting.waiting_room(ui, screen, session)
    if session and session.offline and not ui.pages:
        screen.keys, screen.hints = {}, []  # none of them could work
        screen.on("q", partial(pages.ask_to_quit, ui), "quit")
    screen.on("q", partial(pages.ask_to_quit, ui))
    _title(ui, screen)
    _foot(ui, screen)
    return screen


def _speak_first(ui: Ui, screen: Screen) -> None:
    if ui.flash and ui.now < ui.flash_until:
        screen.say(ui.flash, styles.ALERT)
        screen.redraw_in(ui.flash_until - ui.now)
    if ui.session and ui.session.offline and not ui.pages:
        stopped, hosts = ui.session.server_stopping, ui.session.role == "host"
        why = "The server has stopped." if stopped else "Connection lost."
        then = "`uno host` starts it again." if stopped and hosts else "Your seat is kept."
        screen.say(f"{why} Reconnecting… {then}", styles.ALERT)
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
        for alert in filter(None, alerts):
            right = screen.put_right(right, 0, f" {alert} ", styles.CALL)
        if right - x > width(screen.title) + width(session.name) + 3:
            right = screen.put_right(right, 0, f"{session.name} ", styles.BAR)
    screen.put(x + 1, 0, screen.title, f"{styles.BAR} bold", right - x - 2)


def _foot(ui: Ui, screen: Screen) -> None:
    y = screen.height - 2
    lines = wrap(screen.prompt, screen.width - 2)
    if screen.prompt_style not in (styles.ALERT, styles.BOLD):
        lines = [screen.prompt]  # only what can't be cut may cover the screen above it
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


def press(ui: Ui, screen: Screen, key: str) -> None:
    if act := screen.keys.get(key) or screen.keys.get(key.lower()):
        ui.flash = None
        act()


def submit(ui: Ui) -> None:
    """Enter, in a line being typed."""
    if entry := ui.entry:
        try:
            entry.submit(entry.text)
        except ValueError as error:
            ui.tell(sentence(str(error)), 10)
        else:
            ui.entry = ui.flash = None
            ui.hush(2 * _REACTION_SECONDS)

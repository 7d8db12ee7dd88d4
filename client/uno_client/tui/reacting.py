"""How the model follows the session, a key and a typed line."""

from ..presenter.words import sentence
from .canvas.screen import Screen
from .state import Ui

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

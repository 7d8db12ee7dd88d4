"""How the interface follows the session, a key and a typed line."""

from ..presenter.words import sentence
from .canvas.screen import Screen
from .layouts import is_of_unknown_layout, latin_key
from .state import Ui

# A key that comes this soon after the screen changed was meant for the screen before.
_REACTION_SECONDS = 0.25
_SURPRISE_SECONDS = 0.6  # for a change that the player was not waiting for
_READING_SECONDS = 1.0


def catch_up(ui: Ui) -> None:
    """Brings the interface in step with a session that has changed."""
    if ui.presenter is None:
        return
    session, changes = ui.presenter.session, ui.presenter.catch_up()
    topics = changes.topics
    if "offline" in topics:
        ui.flash = None
    if changes.problem:
        ui.tell(changes.problem)
    if "place" in topics:
        ui.pages.clear()
        ui.scroll.clear()
    if "revision" in topics and not (session.is_owner and ui.pages):
        ui.hush(_READING_SECONDS if session.board else _REACTION_SECONDS)
    if topics & {"turn", "away", "offline"}:
        ui.hush(_REACTION_SECONDS)
        ui.cursors.pop("question", None)
        ui.selected = None
    if "turn" in topics and session.board and session.board.is_between_rounds:
        ui.hush(_SURPRISE_SECONDS)
    if changes.urgent_is_gone:
        ui.hush(_SURPRISE_SECONDS)  # Enter was about to do that, and would now play a card
    if ui.scroll.get("log"):  # what is being read stays in place
        ui.scroll["log"] += sum(line.is_for_log for line in changes.lines)


def pass_time(ui: Ui) -> None:
    """Before each frame."""
    if ui.adjusted_until is not None and ui.now >= ui.adjusted_until:
        _send_adjustments(ui)


def _send_adjustments(ui: Ui) -> None:
    if ui.presenter and ui.adjusted_until is not None:
        ui.presenter.configure({})
    ui.adjusted_until = None


def press(ui: Ui, screen: Screen, key: str) -> None:
    if latin_key(key) not in ("left", "right", "h", "l", "enter"):
        _send_adjustments(ui)
    if act := screen.keys.get(key) or screen.keys.get(latin_key(key)):
        ui.flash = None
        act()
    elif is_of_unknown_layout(key):
        ui.tell(f'"{key}" does nothing here. For the keys shown, switch to a Latin layout.')


def submit(ui: Ui) -> None:
    """Enter, in a line being typed."""
    if entry := ui.entry:
        try:
            entry.submit(entry.text)
        except ValueError as error:
            ui.tell(sentence(str(error)), 10)
        else:
            _close_entry(ui)


def cancel(ui: Ui) -> None:
    """Esc, in a line being typed."""
    if entry := ui.entry:
        _close_entry(ui)
        entry.cancel()


def _close_entry(ui: Ui) -> None:
    ui.entry = ui.flash = None
    ui.hush(2 * _REACTION_SECONDS)  # the letters that follow are not moves

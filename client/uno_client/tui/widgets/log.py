"""The log of events and chat, and the line for chatting."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from uno_protocol.base.text import MAX_CHAT

from ...model.deck import Deck
from ...presenter.changes import Line
from ...presenter.presenter import Presenter
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import width, wrap
from ..state import Entry, Ui


def log(ui: Ui, screen: Screen, area: Area, deck: Deck, lines: Sequence[Line]) -> None:
    """The newest line is at the bottom, unless the player has scrolled back."""
    back = min(ui.scroll.get("log", 0), max(len(lines) - 1, 0))
    rows: list[tuple[str, str]] = []
    taken = 0
    for line in islice(reversed(lines), back, None):
        if len(rows) >= area.height:
            break
        text = f"› {line.text}" if line.kind == "chat" else line.text
        rows += [(line.kind, row) for row in reversed(wrap(text, area.width, "  "))]
        taken += 1
    older = len(lines) - back - taken + (len(rows) > area.height)

    def scroll(by: int) -> None:
        ui.scroll["log"] = max(back + min(by, older), 0)

    page = max(taken - 1, 1)
    for key, by in (("pageup", page), ("pagedown", -page), ("scroll-up", 1), ("scroll-down", -1)):
        screen.on(key, partial(scroll, by))
    for y, (kind, row) in enumerate(reversed(rows[: area.height]), area.y):
        style = {"chat": styles.CHAT, "notice": styles.DIM}.get(kind, "")
        log_row(screen, area.x, y, row, style, deck if kind in ("event", "missed") else Deck())
    if back and area.height:
        screen.put_right(area.right, area.bottom - 1, f" {back} newer: PgDn ", styles.CHOSEN)


def log_row(screen: Screen, x: int, y: int, row: str, style: str, deck: Deck) -> None:
    """With the deck's cards and colors painted, where it names them."""
    screen.put(x, y, row, style)
    for start, words, color in deck.mentions(row):
        screen.put(x + width(row[:start]), y, words, styles.of_color(deck, color))


def offer_chat(ui: Ui, screen: Screen, presenter: Presenter) -> None:
    def send(text: str) -> None:
        if len(text) > MAX_CHAT:
            raise ValueError(f"That is {len(text)} characters; a chat line takes {MAX_CHAT}.")
        if presenter.session.offline:
            raise ValueError("Not connected just now. Your line is kept.")
        if text.strip():
            presenter.say(text)

    screen.on(("t", "/"), partial(ui.ask, Entry("Chat", send)), "chat")

"""A server's lobby: its tables, and the way to its history."""

from functools import partial

from uno_protocol import requests as r
from uno_protocol.base.text import listed

from ...model.session import Session
from ...presenter import words
from ..canvas import styles
from ..canvas.screen import Screen
from ..state import Ui
from ..widgets.menu import Item, menu
from . import history


def lobby(ui: Ui, screen: Screen, session: Session) -> None:
    screen.title = f"Tables on {session.info.name}"
    listing = session.tables
    if listing is None:
        return
    tables = listing.tables
    items = [
        Item(
            f"{'Join' if session.would_sit(table) else 'Watch'} {table.name}",
            partial(session.join, table),
            listed(seat.name for seat in table.seats),
            detail=words.table_line(table),
            id=str(table.id),
        )
        for table in tables
    ]
    if listing.total > len(tables):
        items.append(
            Item("More tables…", partial(_more, ui, session), f"There are {listing.total}.")
        )
    new = partial(session.send, r.CreateTable())
    items.append(Item("Open a new table", new, "You set its rules, and others can join.", "n"))
    items += history.items(ui, session)
    area = screen.body.inset(1).below(1)
    if not tables:
        screen.put(area.x + 6, area.y, "No tables yet.", styles.DIM)
        area = area.below(2)
    current = menu(ui, screen, area, "lobby", items)
    for table in tables:
        if current and current.id == str(table.id):
            screen.on("w", partial(session.send, r.JoinTable(table.id, spectate=True)), "watch")
    screen.on("escape", partial(ui.finish, "back"), "other games")


def _more(ui: Ui, session: Session) -> None:
    assert session.tables
    offset = ui.scroll.get("lobby", 0) + len(session.tables.tables)
    ui.scroll["lobby"] = offset = offset if offset < session.tables.total else 0
    session.send(r.ListTables(offset, watch=not offset))

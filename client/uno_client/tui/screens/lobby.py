"""A server's lobby: its tables, and the way to its history."""

from functools import partial

from uno_protocol import requests as r

from ...presenter.presenter import Presenter
from ...presenter.waiting import NEW_TABLE, listed_tables
from ..canvas import styles
from ..canvas.screen import Screen
from ..state import Ui
from ..widgets.menu import Item, menu
from . import history


def lobby(ui: Ui, screen: Screen, presenter: Presenter) -> None:
    session = presenter.session
    screen.title = f"Tables on {session.info.name}"
    if session.tables is None:
        return
    tables, total = listed_tables(session), session.tables.total
    items = [
        Item(
            enter.label,
            partial(presenter.do, enter),
            enter.help,
            detail=enter.detail,
            id=str(table.id),
        )
        for table, enter, _ in tables
    ]
    if total > len(tables):
        more = partial(_more, ui, presenter, len(tables), total)
        items.append(Item("More tables…", more, f"There are {total}."))
    items.append(Item(NEW_TABLE.label, partial(presenter.do, NEW_TABLE), NEW_TABLE.help, "n"))
    items += history.items(ui, presenter)
    area = screen.body.inset(1).below(1)
    if not tables:
        screen.put(area.x + 6, area.y, "No tables yet.", styles.DIM)
        area = area.below(2)
    current = menu(ui, screen, area, "lobby", items)
    for table, _, watch in tables:
        if current and current.id == str(table.id):
            screen.on("w", partial(presenter.do, watch), "watch")
    screen.on("escape", partial(ui.finish, "back"), "other games")


def _more(ui: Ui, presenter: Presenter, showing: int, total: int) -> None:
    offset = ui.scroll.get("lobby", 0) + showing
    ui.scroll["lobby"] = offset = offset if offset < total else 0
    presenter.send(r.ListTables(offset, watch=not offset))

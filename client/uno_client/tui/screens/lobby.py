"""A server's lobby: its tables, and the way to its history."""

from functools import partial

from uno_protocol import requests as r

from ...presenter.presenter import Presenter
from ...presenter.waiting import NEW_TABLE, NO_SEAT, finds_no_seat, listed_tables
from ..canvas import styles
from ..canvas.screen import Screen
from ..state import Ui
from ..widgets.acting import do
from ..widgets.log import log, offer_chat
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
            partial(do, ui, presenter, enter),
            enter.help,
            detail=enter.detail,
            id=str(table.id),
        )
        for table, enter, _ in tables
    ]
    if total > len(tables):
        more = partial(_more, ui, presenter, len(tables), total)
        items.append(Item("More tables…", more, f"There are {total}."))
    seats = (
        n for n, each in enumerate(tables) if session.only_watching or each.enter.name == "join"
    )
    default = next(seats, len(items))
    why = NO_SEAT if finds_no_seat(session) else NEW_TABLE.help
    items.append(Item(NEW_TABLE.label, partial(presenter.do, NEW_TABLE), why, "n"))
    items += history.items(ui, presenter)
    area = screen.body.inset(1).below(1)
    if not tables:
        screen.put(area.x + 6, area.y, "No tables yet.", styles.DIM)
        area = area.below(2)
    rows = min(len(items), area.height - (area.height // 3 if presenter.log else 0))
    current = menu(ui, screen, area.top(rows), "lobby", items, default)
    log(ui, screen, area.below(rows + 1), session.deck, presenter.log)
    if session.describes:
        offer_chat(ui, screen, presenter)
    for table, _, watch in tables:
        if current and current.id == str(table.id):
            screen.on("w", partial(do, ui, presenter, watch), "watch")
    screen.on("escape", partial(ui.finish, "back"), "other games")


def _more(ui: Ui, presenter: Presenter, showing: int, total: int) -> None:
    offset = ui.scroll.get("lobby", 0) + showing
    ui.scroll["lobby"] = offset = offset if offset < total else 0
    presenter.send(r.ListTables(offset, watch=not offset))

"""The first screen, with the games on the LAN, and a server's lobby."""

from functools import partial

from uno_protocol import UnoError
from uno_protocol import requests as r
from uno_protocol.address import parse_address
from uno_protocol.text import MAX_NAME, check_text, listed

from .. import files, words
from ..plan import Plan
from ..session import Session
from . import history, styles
from .model import Entry, Ui
from .screen import Area, Screen
from .widgets import Item, menu


def home(ui: Ui, screen: Screen) -> None:
    screen.title = "" if ui.busy else "Games on this network"
    area = screen.body.inset(max((screen.width - 72) // 2, 1))
    if area.height >= 16:
        _logo(screen, area.below(1))
        area = area.below(7)
    if ui.busy:
        screen.put_centered(area, area.y + 1, ui.busy)
        return

    def rename(name: str) -> None:
        try:
            check_text("Your name", name, MAX_NAME)
        except UnoError as error:
            raise ValueError(error.message) from None
        ui.profile.name, ui.profile.name_is_given = name, True
        files.save_preferences(name=name)
        ui.cursors.pop("home", None)

    def join(address: str) -> None:
        ui.finish(Plan("join", parse_address(address.strip().removeprefix("uno join ").strip('"'))))

    address = Entry("Address", join, help="It is on the host's screen, such as 192.168.1.20.")
    name = Entry("Your name", rename)
    items = [
        Item(
            f"Join {game.info.name}",
            partial(ui.finish, Plan("join", game.address)),
            f"Press Enter to join as {ui.profile.name}.",
            detail=f"{game.address} · {words.server_line(game.info)}",
            id=game.info.server_id,
        )
        for game in ui.games
    ]
    items += [
        Item(
            "Play against bots", partial(ui.finish, Plan("solo")), "Three bots, dealt at once.", "p"
        ),
        Item(
            "Host a game", partial(ui.finish, Plan("host")), "Others on this network can join.", "h"
        ),
        Item("Type an address…", partial(ui.ask, address), "For a game that is not listed.", "a"),
        Item(
            "Change your name…", partial(ui.ask, name), "What the others see.", "n", ui.profile.name
        ),
    ]
    if not ui.games:
        searching = ui.now < ui.searching_until
        state = "Looking for games…" if searching else "No games found yet. Still looking."
        screen.put(area.x + 6, area.y, state, styles.DIM)
        area = area.below(2)
        if searching:
            screen.redraw_in(ui.searching_until - ui.now)
    menu(ui, screen, area, "home", items)
    screen.on("q", partial(ui.finish, "quit"), "quit")


def _logo(screen: Screen, area: Area) -> None:
    left = area.x + (area.width - 31) // 2
    for index, (letter, paint) in enumerate(zip("UNO!", styles.COLOR.values(), strict=True)):
        card = Area(left + 8 * index, area.y, 7, 5)
        screen.box(card, paint)
        screen.put_centered(card, area.y + 2, letter, f"{paint} bold")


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

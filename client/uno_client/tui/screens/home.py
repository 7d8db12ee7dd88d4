"""The first screen, with the games on the LAN."""

from functools import partial

from uno_protocol import UnoError
from uno_protocol.base.address import parse_address
from uno_protocol.base.text import MAX_NAME, check_text

from ...machine import files
from ...model.plan import Plan
from ...presenter import words
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..state import Entry, Ui
from ..widgets.menu import Item, menu


def home(ui: Ui, screen: Screen) -> None:
    screen.title = "" if ui.busy else "Games on this network"
    area = screen.body.inset(max((screen.width - (88 if ui.games else 72)) // 2, 1))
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
            f"Join {words.game_name(game.info)}",
            partial(ui.finish, Plan("join", game.address)),
            f"It is on {game.info.name}. " * bool(game.info.host)
            + f"Press Enter to join as {ui.profile.name}.",
            detail=f"{words.server_line(game.info)} · {game.address}",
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
        Item(
            "Learn to play",
            partial(ui.finish, Plan("learn")),
            "A guided round of a few minutes.",
            "i",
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
        elif area.height > len(items) + 2:
            screen.paragraph(area.below(len(items) + 1).inset(6), words.no_games_advice())
    menu(ui, screen, area, "home", items)
    screen.on("q", partial(ui.finish, "quit"), "quit")


def _logo(screen: Screen, area: Area) -> None:
    left = area.x + (area.width - 31) // 2
    for index, (letter, paint) in enumerate(zip("UNO!", styles.LOGO, strict=True)):
        card = Area(left + 8 * index, area.y, 7, 5)
        screen.box(card, paint)
        screen.put_centered(card, area.y + 2, letter, f"{paint} bold")

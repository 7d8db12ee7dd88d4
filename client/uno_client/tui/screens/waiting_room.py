"""The waiting room, and a match's result, from which the next one starts."""

from functools import partial

from uno_protocol import requests as r
from uno_protocol.base.text import listed
from uno_protocol.game.rules import MIN_SEATS

from ...model.board import Board
from ...model.session import Session
from ...presenter.words import seat_marks
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..state import Ui
from ..widgets.log import log, offer_chat
from ..widgets.menu import document
from . import pages, results, settings


def waiting_room(ui: Ui, screen: Screen, session: Session) -> None:
    table = session.table
    assert table
    screen.title = table.name
    area = screen.body.inset(1)
    roomy = area.height >= 16
    if line := session.join_line():
        area = area.below(roomy)
        x = screen.put(area.x, area.y, "Others can join with:  " if area.width > 60 else "")
        x = screen.put(x, area.y, f" {line} ", styles.CHOSEN)
        screen.put(x, area.y, "  and the password" * session.info.needs_password)
        area = area.below(1)
    area = area.below(roomy)
    _offer(ui, screen, session, "start the match")
    rules = [
        (f"Rules: {table.rules.preset}", styles.BOLD),
        *((f"· {s}", "") for s in table.summary),
    ]
    if area.width >= 60:
        left = area._replace(width=min(max(area.width * 2 // 5, 30), 44))
        document(
            ui,
            screen,
            Area(left.right + 2, area.y, area.width - left.width - 2, area.height),
            rules,
        )
        log(ui, screen, _seats(screen, left, session).below(1), session.log)
    else:
        names = ", ".join(seat.name + " ✓" * seat.ready for seat in table.seats)
        document(ui, screen, area, [(names, ""), *rules])
    screen.on("escape", partial(pages.open_menu, ui))


def _seats(screen: Screen, area: Area, session: Session) -> Area:
    table = session.table
    assert table
    screen.put(area.x, area.y, f"Players: {len(table.seats)} of {table.max_seats}", styles.BOLD)
    for y, seat in enumerate(table.seats[: area.height - 1], area.y + 1):
        mine, owner = seat.name == session.name, seat.name == table.owner
        state = seat_marks(seat) or ("agreed" if seat.ready else "owner" if owner else "reading")
        screen.put(area.x, y, "✓" if seat.ready else "·", styles.BOLD)
        end = screen.put_right(area.right, y, state, styles.DIM)
        x = screen.put(area.x + 2, y, seat.name, styles.BOLD * mine, end - area.x - 3 - 4 * mine)
        screen.put(x + 1, y, "you" * mine, styles.DIM)
    area = area.below(len(table.seats) + 1)
    if table.spectators:
        screen.put(area.x, area.y, f"Watching: {listed(table.spectators)}", styles.DIM, area.width)
    return area.below(bool(table.spectators))


def match_result(ui: Ui, screen: Screen, session: Session, board: Board) -> None:
    assert session.table
    screen.title = f"{session.table.name} · result"
    to_room = partial(setattr, session, "board", None)
    _offer(ui, screen, session, "play again")
    results.scoreboard(ui, screen, board)
    screen.on("escape", to_room, "waiting room")


def _offer(ui: Ui, screen: Screen, session: Session, start: str) -> None:
    table = session.table
    assert table
    missing, step = session.not_ready(), session.next_step

    def proceed() -> None:
        if ui.now >= ui.deaf_until and not session.busy:
            session.proceed()

    if session.is_owner and len(table.seats) < MIN_SEATS:
        screen.say("Waiting for someone to join. Press Enter to play a bot instead.")
        screen.on("enter", partial(ui.open, settings.seating), "add a bot")
    elif step == "start":
        when = f", once {listed(missing)} {'have' if missing[1:] else 'has'} agreed" * bool(missing)
        screen.say(f"Press Enter to {start}{when}.", styles.YOUR_TURN)
        screen.on("enter", proceed, start)
    elif step == "agree":
        screen.say(
            f"Press Enter to {start if session.board else 'agree to these rules'}.",
            styles.YOUR_TURN,
        )
        screen.on("enter", proceed, start if session.board else "agree")
    gone = any(not seat.connected and not seat.ready for seat in table.seats)
    screen.say(f"Waiting for {session.awaited()}…{' Offline seats are freed in a moment.' * gone}")
    if session.can_sit:
        screen.on("s", partial(session.send, r.JoinTable(table.id)), "take a seat")
    if session.is_owner:
        screen.on("r", partial(ui.open, settings.rules), "rules")
        screen.on("b", partial(ui.open, settings.seating), "bots")
    offer_chat(ui, screen, session)
    screen.on("m", partial(pages.open_menu, ui), "menu")

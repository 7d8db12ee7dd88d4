"""The waiting room, and a match's result, from which the next one starts."""

import math
from functools import partial

from uno_protocol.base.text import listed

from ...model.board import Board
from ...model.session import Session
from ...presenter.actions import Action
from ...presenter.presenter import Presenter
from ...presenter.results import tally
from ...presenter.seating import partner_actions
from ...presenter.waiting import CLOSE_RESULT, starts_in, team_of, waiting_at
from ...presenter.words import also_needed, join_line, other_addresses, page_address, seat_marks
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import wrap
from ..state import Ui
from ..widgets.acting import offer_reactions, reaction
from ..widgets.log import log, offer_chat
from ..widgets.menu import document
from ..widgets.qr_code import qr_beside
from . import named_rules, pages, results, settings


def waiting_room(ui: Ui, screen: Screen, presenter: Presenter) -> None:
    session = presenter.session
    table = session.table
    assert table
    screen.title = table.name
    area = screen.body.inset(1)
    roomy = area.height >= 16
    url = page_address(session)
    if line := join_line(session):
        area = area.below(roomy)
        x = screen.put(area.x, area.y, "Others can join with:  " if area.width > 60 else "")
        x = screen.put(x, area.y, f" {line} ", styles.CHOSEN)
        screen.put(x, area.y, f"  {also_needed(session)}")
        area = area.below(1)
        if url and area.height >= 10:
            x = screen.put(area.x, area.y, "Or on a phone, at:     " if area.width > 60 else "")
            screen.put(x + 1, area.y, url, styles.BOLD)
            area = area.below(1)
        if roomy and (others := other_addresses(session)):
            screen.put(area.x, area.y, others, styles.DIM, area.width)
            area = area.below(1)
    area = area.below(roomy)
    _offer(ui, screen, presenter)
    # In one column, the rules and the log need some rows below the seats.
    is_stackable = area.height - len(table.seats) >= 9
    if url:
        area = qr_beside(ui, screen, area, url, keep=44 if is_stackable else 60)
    rules = [
        (f"Rules: {table.rules_name}", styles.BOLD),
        *((f"· {s}", "") for s in table.summary),
    ]
    if wins := tally(session):
        rules = [(wins, ""), ("", ""), *rules]
    if area.width >= 60:
        left = area._replace(width=min(max(area.width * 2 // 5, 30), 44))
        document(
            ui,
            screen,
            Area(left.right + 2, area.y, area.width - left.width - 2, area.height),
            rules,
        )
        log(ui, screen, _seats(ui, screen, left, session).below(1), session.deck, presenter.log)
    elif is_stackable:
        rest = _seats(ui, screen, area, session).below(1)
        lines = sum(len(wrap(text, rest.width - 2, "  ")) for text, _ in rules)
        rows = min(lines + 1, rest.height - 3)
        document(ui, screen, rest.top(rows), rules)
        log(ui, screen, rest.below(rows), session.deck, presenter.log)
    else:
        names = ", ".join(seat.name + " ✓" * seat.ready for seat in table.seats)
        document(ui, screen, area, [(names, ""), *rules])
    screen.on("escape", partial(pages.open_menu, ui))


def _seats(ui: Ui, screen: Screen, area: Area, session: Session) -> Area:
    table = session.table
    assert table
    screen.put(area.x, area.y, f"Players: {len(table.seats)} of {table.max_seats}", styles.BOLD)
    for y, seat in enumerate(table.seats[: area.height - 1], area.y + 1):
        mine, owner = seat.name == session.name, seat.name == table.owner
        state = seat_marks(seat) or ("agreed" if seat.ready else "owner" if owner else "reading")
        state = ", ".join(filter(None, [state, team_of(session, y - area.y - 1)]))
        screen.put(area.x, y, "✓" if seat.ready else "·", styles.BOLD)
        end = screen.put_right(
            area.right, y, *reaction(ui, screen, seat.name) or (state, styles.DIM)
        )
        x = screen.put(area.x + 2, y, seat.name, styles.BOLD * mine, end - area.x - 3 - 4 * mine)
        screen.put(x + 1, y, "you" * mine, styles.DIM)
    area = area.below(len(table.seats) + 1)
    if table.spectators:
        screen.put(area.x, area.y, f"Watching: {listed(table.spectators)}", styles.DIM, area.width)
    return area.below(bool(table.spectators))


def match_result(ui: Ui, screen: Screen, presenter: Presenter, board: Board) -> None:
    assert presenter.session.table
    screen.title = f"{presenter.session.table.name} · result"
    _offer(ui, screen, presenter)
    result = presenter.session.here and presenter.session.here.result
    remarks = [tally(presenter.session), *result.highlights] if result else []
    remarks = [board.view.lesson] if board.view.lesson else remarks
    results.scoreboard(ui, screen, board, presenter.log, list(filter(None, remarks)))
    screen.on("escape", partial(presenter.do, CLOSE_RESULT), CLOSE_RESULT.label)


def _offer(ui: Ui, screen: Screen, presenter: Presenter) -> None:
    session = presenter.session
    assert session.table
    room = waiting_at(session, session.table)

    def proceed(action: Action) -> None:
        if ui.is_listening and not session.busy:
            presenter.do(action)

    if (left := starts_in(session, ui.now)) is not None:
        screen.redraw_in(left % 1 or 1)
        starting = f"The match starts in {math.ceil(left)} s"
        if session.must_agree:
            screen.say(f"{starting}. Press Enter to play, or you will watch.", styles.ALERT)
        screen.say(f"{starting}, or sooner. Waiting for {room.awaited}…")
    if room.is_alone:
        screen.say("Waiting for someone to join. Press Enter to play a bot instead.")
        screen.on("enter", partial(ui.open, settings.seating), "add a bot")
    elif step := room.step:
        screen.say(f"Press Enter to {step.aim}.", styles.YOUR_TURN)
        screen.on("enter", partial(proceed, step.action), step.verb)
    lapsing = " Offline seats are freed in a moment." * room.seats_will_lapse
    if room.hurry:
        screen.on("s", partial(presenter.do, room.hurry), room.hurry.label)
    hurrying = " Press s to start in 30 s, with whoever has agreed." * bool(room.hurry)
    screen.say(f"Waiting for {room.awaited}…{lapsing or hurrying}")
    for action in room.others:
        if action.name == "sit":
            screen.on("s", partial(presenter.do, action), action.label)
    if session.here and session.here.result:
        screen.on("v", partial(ui.open, results.rounds_page), "by round")
    if session.is_owner:
        screen.on("r", partial(ui.open, settings.rules), "rules")
        screen.on("b", partial(ui.open, settings.seating), "bots, table")
    if any(partner_actions(session)):
        screen.on("p", partial(ui.open, settings.partners), "partner")
    offer_chat(ui, screen, presenter)
    screen.on("m", partial(pages.open_menu, ui), "menu")
    screen.on("l", partial(named_rules.open_page, ui), "saved rules")
    offer_reactions(ui, screen, presenter)

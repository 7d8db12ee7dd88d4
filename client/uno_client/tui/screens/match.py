"""The screen of a live match."""

import math
from functools import partial

from uno_protocol import requests as r
from uno_protocol.base.text import listed

from ...model.board import Board
from ...model.session import Session
from ...presenter.narration import accusation_line
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import wrap
from ..state import Ui
from ..widgets.cards import CHIP_WIDTH, chips
from ..widgets.hand import draw_hand
from ..widgets.log import log, offer_chat
from ..widgets.menu import panel
from ..widgets.moves import Turn
from ..widgets.table_layout import all_hands, lay_table, open_hands
from . import pages, results


def match_screen(ui: Ui, screen: Screen, session: Session, board: Board) -> None:
    table, view = session.table, board.view
    assert table
    goal = (
        f" · to {table.rules.target}"
        if table.rules.target and table.rules.scoring != "last_standing"
        else ""
    )
    screen.title = f"{table.name} · round {view.round}{goal}"
    _offer_way_back(screen, session)
    if view.phase == "round_over":
        results.round_result(ui, screen, board)
    else:
        turn = Turn(ui, session, board)
        places = lay_table(ui, screen, board)
        turn.offer_calls(screen)
        side = turn.offer(screen, places.side, places.draw_pile)
        side = _vote(ui, screen, side, session, board)
        side = _challenge(screen, side, session, board)
        log(ui, screen, open_hands(screen, side, board), board.log)
        if view.hand:
            draw_hand(screen, places.hand, turn.hand())
        else:
            words = _onlooker(session)
            screen.put_centered(
                places.hand, places.hand.y + places.hand.height // 2, words, styles.DIM
            )
        verb = {"discard": " to discard", "joke": " to laugh, or not"}.get(view.phase, "")
        screen.say(f"Waiting for {listed(board.names[seat] for seat in view.waiting)}{verb}…")
        if any(hand for seat, hand in enumerate(view.open_hands) if seat != view.seat):
            screen.on(
                "o",
                partial(ui.open, partial(all_hands, current=lambda: session.board)),
                "open hands",
            )
    if session.can_sit:
        screen.on("s", partial(session.send, r.JoinTable(table.id)), "take a bot's seat")
    if (
        session.is_owner
        and table.spectators
        and not table.takeover
        and any(s.bot for s in table.seats)
    ):
        screen.on("i", partial(session.send, r.AllowTakeover(True)), "let watchers in")
    offer_chat(ui, screen, session)
    screen.on(("m", "escape"), partial(pages.open_menu, ui), "menu")


def _onlooker(session: Session) -> str:
    table = session.table
    assert table
    if session.seat is not None:
        return "You are out. The others play on."
    if session.can_sit:
        return "You are watching. Press s to take a bot's seat."
    if any(seat.bot for seat in table.seats) and not session.is_owner:
        return f"You are watching. {table.owner} can let you take a bot's seat."
    return "You are watching."


def _offer_way_back(screen: Screen, session: Session) -> None:
    table = session.table
    assert table
    if table.paused:
        screen.say(
            f"Paused. {'You' if session.can_resume else table.owner} can resume.", styles.CALL
        )
        if session.can_resume:
            screen.on(("enter", "p"), partial(session.send, r.Resume()), "resume")
    elif session.is_away:
        screen.say("A bot is playing for you. Press Enter to take your seat back.", styles.CALL)
        screen.on("enter", partial(session.send, r.TakeBack()), "take your seat back")


def _vote(ui: Ui, screen: Screen, side: Area, session: Session, board: Board) -> Area:
    accusation = session.accusation
    if accusation is None:
        return side
    waited = 0 if board.stopped else ui.now - session.accusation_received
    left = max(accusation.remaining_ms / 1000 - waited, 0)
    screen.redraw_in(left % 1 or 1)
    lines = wrap(accusation_line(accusation, board.names), side.width - 4)
    lines.append(f"{accusation.votes} of {accusation.needed} votes · {math.ceil(left)}s")
    if session.can_vote:
        yes, no = (
            ("own up", "deny it")
            if session.seat == accusation.accused
            else ("guilty", "not guilty")
        )
        lines.append(f"+ {yes}   - {no}")
        vote_no = partial(session.send, r.Vote(accusation.number, False))
        screen.say(f"{accusation_line(accusation, board.names)}: {yes}, or {no}?", styles.CALL)
        screen.on(("+", "="), partial(session.send, r.Vote(accusation.number, True)), yes)
        screen.on(("-", "enter"), vote_no, no)
    rest, inside = panel(screen, side, "A vote", len(lines))
    for y, line in enumerate(lines[: inside.height], inside.y):
        screen.put(inside.x, y, line, most=inside.width)
    return rest


def _challenge(screen: Screen, side: Area, session: Session, board: Board) -> Area:
    if session.challenge is None or side.height < 4:
        return side
    shown, verdict = session.challenge
    rows = min(-(-len(shown.cards) // max((side.width - 3) // CHIP_WIDTH, 1)), 3)
    verdict = verdict.partition(" (")[0]
    title = f"{board.names[shown.seat]} held"
    rest, inside = panel(screen, side, title, rows + len(wrap(verdict, side.width - 4)))
    screen.paragraph(inside.below(chips(screen, inside.top(rows), shown.cards)), verdict)
    return rest

"""The screen of a live match."""

import math
from functools import partial

from ...model.board import Board
from ...model.session import Session, deals_in
from ...presenter import menus
from ...presenter.actions import Action
from ...presenter.narration import after_showing
from ...presenter.presenter import Presenter
from ...presenter.results import ending
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import wrap
from ..state import Ui
from ..widgets.acting import offer_reactions
from ..widgets.cards import CHIP_WIDTH, chips
from ..widgets.hand import draw_hand
from ..widgets.log import log, offer_chat
from ..widgets.menu import panel
from ..widgets.moves import Controls
from ..widgets.table_layout import all_hands, lay_table, open_hands
from . import pages, results


def match_screen(ui: Ui, screen: Screen, presenter: Presenter, board: Board) -> None:
    session, view = presenter.session, board.view
    table = session.table
    assert table
    assert session.here
    parts = [table.name, f"round {view.round}", ending(board, ui.now), session.here.goal]
    screen.title = " · ".join(filter(None, parts))
    if (left := board.match_left(ui.now)) and not board.stopped:
        screen.redraw_in(left % 60 or 60)
    actions = {action.name: action for action in menus.table_actions(session)}
    if table.paused:
        who = "You" if "resume" in actions else table.owner
        screen.say(f"Paused. {who} can resume.", styles.CALL)
        if "resume" in actions:
            screen.on(("enter", "p"), partial(presenter.do, actions["resume"]), "resume")
    elif "back" in actions:
        screen.say("A bot is playing for you. Press Enter to take your seat back.", styles.CALL)
        screen.on("enter", partial(presenter.do, actions["back"]), "take your seat back")
    if board.is_between_rounds and not board.is_final:
        results.round_result(ui, screen, presenter, board)
    else:
        _play(ui, screen, presenter, board)
    if "sit" in actions:
        screen.on("s", partial(presenter.do, actions["sit"]), "take a bot's seat")
    if "deal in" in actions:
        screen.on("n", partial(presenter.do, actions["deal in"]), "be dealt in")
    if letting_in := menus.letting_watchers_in(session):
        screen.on("i", partial(presenter.do, letting_in), letting_in.label)
    offer_chat(ui, screen, presenter)
    screen.on(("m", "escape"), partial(pages.open_menu, ui), "menu")
    offer_reactions(ui, screen, presenter)


def _play(ui: Ui, screen: Screen, presenter: Presenter, board: Board) -> None:
    session, view, turn = presenter.session, board.view, presenter.turn()
    assert turn
    controls = Controls(ui, presenter, turn, board)
    places = lay_table(ui, screen, board)
    controls.offer_calls(screen)
    side = controls.offer(screen, places.side, places.draw_pile)
    side = _vote(ui, screen, side, presenter, board)
    side = _challenge(screen, side, session, board)
    log(ui, screen, open_hands(screen, side, board), board.deck, presenter.log)
    if view.hand:
        draw_hand(screen, places.hand, controls.hand())
    else:
        middle = places.hand.y + places.hand.height // 2
        screen.put_centered(places.hand, middle, _onlooker(session), styles.DIM)
    screen.say(turn.prompt)
    if any(hand for seat, hand in enumerate(view.open_hands) if seat != view.seat):
        page = partial(all_hands, current=lambda: session.board)
        screen.on("o", partial(ui.open, page), "open hands")


def _onlooker(session: Session) -> str:
    table = session.table
    assert table
    if session.seat is not None:
        return "You are out. The others play on."
    if session.name in table.next_round:
        is_last = session.board and session.board.view.last_round
        return f"You will be dealt in at the next {'match' if is_last else 'round'}."
    if deals_in(table):
        return "You are watching. Press n to be dealt in at the next round."
    if session.can_sit:
        return "You are watching. Press s to take a bot's seat."
    if any(seat.bot for seat in table.seats) and not session.is_owner:
        return f"You are watching. {table.owner} can let you take a bot's seat."
    return "You are watching."


def _vote(ui: Ui, screen: Screen, side: Area, presenter: Presenter, board: Board) -> Area:
    session = presenter.session
    vote = menus.vote(session)
    if not (vote and session.accusation):
        return side

    def by_enter(answer: Action) -> None:
        if ui.is_listening:  # a moment ago, Enter may have stood for a move
            presenter.do(answer)

    waited = 0 if board.stopped else ui.now - session.accusation_received
    left = max(session.accusation.remaining_ms / 1000 - waited, 0)
    screen.redraw_in(left % 1 or 1)
    lines = [*wrap(vote.about, side.width - 4), f"{vote.tally} · {math.ceil(left)}s"]
    if vote.answers:
        yes, no = vote.answers
        lines.append(f"+ {yes.label}   - {no.label}")
        screen.say(f"{vote.about}: {yes.label}, or {no.label}?", styles.CALL)
        screen.on(("+", "="), partial(presenter.do, yes), yes.label)
        screen.on("-", partial(presenter.do, no), no.label)
        screen.on("enter", partial(by_enter, no))
    rest, inside = panel(screen, side, "A vote", len(lines))
    for y, line in enumerate(lines[: inside.height], inside.y):
        screen.put(inside.x, y, line, most=inside.width)
    return rest


def _challenge(screen: Screen, side: Area, session: Session, board: Board) -> Area:
    if session.challenge is None or side.height < 4:
        return side
    shown, events = session.challenge
    rows = min(-(-len(shown.cards) // max((side.width - 3) // CHIP_WIDTH, 1)), 3)
    outcome = after_showing(events)
    title = f"{board.names[shown.seat]} held"
    rest, inside = panel(screen, side, title, rows + len(wrap(outcome, side.width - 4)))
    screen.paragraph(
        inside.below(chips(screen, inside.top(rows), board.deck, shown.cards)), outcome
    )
    return rest

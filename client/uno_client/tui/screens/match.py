"""The screen of a live match."""

import math
from functools import partial

from ...model.board import Board
from ...model.session import Session, deals_in
from ...presenter import menus
from ...presenter.actions import Action
from ...presenter.presenter import Presenter
from ...presenter.results import ending
from ...presenter.turn import about_card
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import fit_lines, wrap
from ..state import Ui
from ..table.banner import draw_banner
from ..table.clock import clock
from ..table.feed import draw_feed, offer_whole_log
from ..table.layout import Layout
from ..table.lesson import draw_lesson, make_room_for_lesson
from ..table.scene import all_hands, draw_table
from ..widgets.acting import offer_reactions
from ..widgets.cards import chips
from ..widgets.log import offer_chat
from ..widgets.menu import panel
from ..widgets.moves import Controls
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
    lesson = make_room_for_lesson(screen, view) if view.lesson else None
    layout = draw_table(ui, screen, board, controls.hand(), presenter.deeds)
    if not view.hand:
        lines = fit_lines(_onlooker(session), layout.hand.width - 2, layout.hand.height)
        for y, line in enumerate(lines, layout.hand.y + (layout.hand.height - len(lines) + 1) // 2):
            screen.put_centered(layout.hand, y, line, styles.DIM)
    if view.seat is None and layout.seats:  # a sketched table has its clock beside the top card
        clock(ui, screen, layout.help.inset(max(layout.help.width - 26, 0) // 2), board)
    if lesson:
        draw_lesson(screen, lesson, board, controls.selected)
    else:
        feed = _challenge(screen, _advice(screen, layout, board, controls), session, board)
        draw_feed(screen, feed, board.deck, presenter.log, presenter.unseen)
    if presenter.headline:
        draw_banner(ui, screen, layout, board, presenter.headline)
    offer_whole_log(ui, screen, layout.table, board.deck, presenter.log)
    controls.offer_calls(screen)
    free = controls.offer(screen, layout.panel, layout.draw_pile)
    if free.height > 1:
        free = _vote(ui, screen, free, presenter, board)
    else:  # a question fills the panel
        _vote(ui, screen, layout.under_hand, presenter, board)
    if not layout.seats:
        _beside_panel(ui, screen, layout, board, free.bottom)
    screen.say(turn.prompt)
    if any(board.faces(seat) for seat in range(len(board.seats)) if seat != view.seat):
        page = partial(all_hands, current=lambda: session.board)
        screen.on("o", partial(ui.open, page), "backs" if view.backs else "open hands")


def _beside_panel(ui: Ui, screen: Screen, layout: Layout, board: Board, top: int) -> None:
    """At a sketched table, a panel from row `top` down hides the clock, and cuts seats short so
    that 7/25 would read 7/2. The clock takes the place of what is left of them."""
    area = Area(layout.table.x, top, layout.panel.x - layout.table.x, layout.top.y - top)
    if area.height > 0:
        screen.fill(area)
        clock(ui, screen, area, board)


def _advice(screen: Screen, layout: Layout, board: Board, controls: Controls) -> Area:
    """A warning, or else what the selected card does. Gives what that leaves of the feed."""
    card, turn = controls.selected, controls.turn
    is_in_panel = turn.question and layout.seats
    warning = "" if is_in_panel else " ".join(turn.warnings(card))
    text = warning or (about_card(board, card) if card else "")
    area = layout.under_hand
    lines = fit_lines(text, area.width - 2, area.height) if text else []
    if not (warning or layout.help.height):
        return layout.feed
    for y, line in enumerate(lines, area.y):
        screen.put_centered(area, y, f" {line} ", styles.ALERT if warning else styles.BOLD)
    return area.below(max(len(lines), layout.help.height))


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
    """Gives what it leaves of the side area."""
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


def _challenge(screen: Screen, feed: Area, session: Session, board: Board) -> Area:
    """The hand that a challenge showed. Gives what that leaves of the feed."""
    if session.challenge is None or not feed.height:
        return feed
    shown = session.challenge
    x = screen.put(feed.x + 2, feed.y, f"{board.names[shown.seat]} held ", styles.BOLD)
    chips(screen, Area(x, feed.y, feed.right - x, 1), board.deck, board.deck.in_order(shown.cards))
    return feed.below(1)

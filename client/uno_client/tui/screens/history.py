"""The leaderboard, past matches, and replays."""

import time
from functools import partial

from uno_protocol import requests as r
from uno_protocol.base.text import counted

from ...model.session import Session
from ...presenter.words import match_line
from ..canvas import styles
from ..canvas.screen import Screen
from ..state import Ui
from ..widgets.hand import Hand, draw_hand
from ..widgets.log import log
from ..widgets.menu import Item, menu, scrolled
from ..widgets.table_layout import all_hands, lay_table, open_hands
from . import results


def items(ui: Ui, session: Session) -> list[Item]:
    def show_leaderboard() -> None:
        session.standings = None
        session.send(r.GetLeaderboard())
        ui.open(_leaderboard)

    def show_matches() -> None:
        session.matches = None
        session.send(r.ListMatches())
        ui.open(_matches)

    return [
        Item("Leaderboard", show_leaderboard, "Who has won most on this server."),
        Item("Past matches", show_matches, "Step through one, with all hands open."),
    ]


def _leaderboard(ui: Ui, screen: Screen) -> None:
    assert ui.session
    screen.title = "Leaderboard"
    screen.on(("escape", "enter"), ui.close, "back")
    standings = ui.session.standings
    screen.say("Nobody has finished a match here yet." if standings == [] else "By name, on trust.")
    area = screen.body.inset(1).below(1)
    screen.put(area.x + 5, area.y, f"{'name':<22}wins  matches", styles.DIM)
    for y, row in enumerate(scrolled(ui, screen, area.below(1), len(standings or [])), area.y + 1):
        assert standings
        line = standings[row]
        style = styles.BOLD if line.name == ui.session.name else ""
        screen.put(area.x, y, f"{row + 1:>3}. {line.name}", style, 26)
        screen.put(area.x + 27, y, f"{line.wins:>4}  {line.matches:>7}", style)


def _matches(ui: Ui, screen: Screen) -> None:
    session = ui.session
    assert session
    screen.title = "Past matches"

    def replay(match: int) -> None:
        session.replay = None
        session.send(r.GetMatch(match))
        ui.open(_replay)

    listing = []
    for match in session.matches or []:
        when = time.strftime("%d %b %H:%M", time.localtime(match.ended / 1000))
        about = f"{match.table}, {match.rules.preset}, {counted(match.rounds, 'round')}."
        listing.append(
            Item(when, partial(replay, match.id), about, detail=match_line(match), id=str(match.id))
        )
    if session.matches and (oldest := session.matches[-1].id) > 1:
        listing.append(
            Item("Older…", partial(session.send, r.ListMatches(oldest)), id=str(oldest - 1))
        )
    menu(ui, screen, screen.body.inset(1).below(1), "matches", listing)
    screen.say("No match has been finished here yet." if session.matches == [] else "")


def _replay(ui: Ui, screen: Screen) -> None:
    session = ui.session
    assert session
    screen.title = "Replay"
    replay = session.replay
    if replay is None or not replay.updates:
        screen.say("Fetching the match…")
        return

    def close() -> None:
        session.replay = None
        ui.close()

    board = replay.board()
    view = board.view
    screen.title = f"Replay · {replay.match.table} · round {view.round}"
    screen.say(
        f"Move {replay.position + 1} of {len(replay.updates)}{'' if replay.complete else '+'}"
    )
    screen.on(("enter", "right", "l", " "), partial(replay.step, 1), "next")
    screen.on(("left", "h"), partial(replay.step, -1))
    screen.on("down", partial(replay.step_round, 1))
    screen.on("up", partial(replay.step_round, -1))
    screen.on("home", partial(replay.step, -len(replay.updates)))
    screen.on("end", partial(replay.step, len(replay.updates)))
    screen.hint("←→", "step")
    screen.hint("↑↓", "round")
    screen.on("o", partial(ui.open, partial(all_hands, current=replay.board)), "all hands")
    screen.on("escape", close, "back")
    if not view.waiting:
        results.scoreboard(ui, screen, board)
        return
    places = lay_table(ui, screen, board)
    log(ui, screen, open_hands(screen, places.side, board), board.log)
    seat = view.waiting[0]
    screen.put(places.hand.x, places.hand.y, f"{board.names[seat]} to move:", styles.DIM)
    draw_hand(screen, places.hand, Hand(view.open_hands[seat] or []))

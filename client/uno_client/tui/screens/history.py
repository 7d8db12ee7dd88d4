"""The leaderboard, past matches, and replays."""

import time
from functools import partial

from uno_protocol import requests as r
from uno_protocol.base.text import counted

from ...presenter.changes import Line
from ...presenter.happenings import deeds_after
from ...presenter.presenter import Presenter
from ...presenter.results import (
    CLOSE_REPLAY,
    FIRST_MOVE,
    LAST_MOVE,
    NEXT_MOVE,
    NEXT_ROUND,
    PREVIOUS_MOVE,
    PREVIOUS_ROUND,
    by_round,
    leaderboards,
    replayed,
)
from ...presenter.words import match_line
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import width
from ..state import Ui
from ..table.feed import draw_feed
from ..table.scene import all_hands, draw_table
from ..widgets.hand import Hand
from ..widgets.menu import Item, menu, scrolled
from . import results

_MOVES_IN_LOG = 40


def items(ui: Ui, presenter: Presenter) -> list[Item]:
    def show_leaderboard() -> None:
        presenter.do(leaderboards(presenter.session)[0])
        ui.scroll["board"] = 0
        ui.open(_leaderboard)

    def show_matches() -> None:
        presenter.send(r.ListMatches())
        ui.open(_matches)

    return [
        Item("Leaderboard", show_leaderboard, "Who is best on this server."),
        Item("Past matches", show_matches, "Step through one, with all hands open."),
    ]


def _leaderboard(ui: Ui, screen: Screen) -> None:
    presenter = ui.presenter
    assert presenter and ui.session
    screen.title = "Leaderboard"
    screen.on(("escape", "enter"), ui.close, "back")
    boards = leaderboards(ui.session)
    shown = ui.scroll.get("board", 0) % len(boards)

    def show(index: int) -> None:
        ui.scroll["board"] = index % len(boards)
        presenter.do(boards[index % len(boards)])

    area = screen.body.inset(1).below(screen.body.height > 12)
    x, first = area.x, 0
    while first < shown and sum(width(b.label) + 3 for b in boards[first : shown + 1]) > area.width:
        first += 1
    for index, board in enumerate(boards[first:], first):
        end = screen.put(x, area.y, f" {board.label} ", styles.CHOSEN * (index == shown))
        screen.on_click(Area(x, area.y, end - x, 1), partial(show, index))
        x = end + 1
    if len(boards) > 1:
        screen.on(("left", "h"), partial(show, shown - 1))
        screen.on(("right", "l", "tab"), partial(show, shown + 1))
        screen.hint("←→", "other boards")
    standings = ui.session.standings
    screen.say("Nobody is on this board yet." if standings == [] else boards[shown].help)
    screen.say("By name, on trust.")
    area = area.below(1 + (screen.body.height > 12))
    is_rated = any(line.rating is not None for line in standings or [])
    heading = "wins matches" + " rating" * is_rated
    column = min(area.x + 27, area.right - len(heading) - 1)
    screen.put(area.x + 5, area.y, "name", styles.DIM)
    screen.put(column, area.y, heading, styles.DIM)
    for y, row in enumerate(scrolled(ui, screen, area.below(1), len(standings or [])), area.y + 1):
        assert standings
        line = standings[row]
        style = styles.BOLD if line.name == ui.session.name else ""
        screen.put(area.x, y, f"{row + 1:>3}. {line.name}", style, column - area.x - 1)
        rating = "" if line.rating is None else line.rating
        screen.put(column, y, f"{line.wins:>4} {line.matches:>7} {rating:>6}".rstrip(), style)


def _matches(ui: Ui, screen: Screen) -> None:
    presenter = ui.presenter
    assert presenter
    session = presenter.session
    screen.title = "Past matches"

    def replay(match: int) -> None:
        presenter.send(r.GetMatch(match))
        ui.open(replay_screen)

    listing = []
    for match in session.matches or []:
        when = time.strftime("%d %b %H:%M", time.localtime(match.ended / 1000))
        about = f"{match.table}, {match.rules_name}, {counted(match.rounds, 'round')}."
        act, line = partial(replay, match.id), match_line(match)
        listing.append(Item(when, act, about, detail=line, id=str(match.id), verb="replay"))
    if session.matches and (oldest := session.matches[-1].id) > 1:
        listing.append(
            Item("Older…", partial(presenter.send, r.ListMatches(oldest)), id=str(oldest - 1))
        )
    menu(ui, screen, screen.body.inset(1).below(1), "matches", listing)
    screen.say("No match has been finished here yet." if session.matches == [] else "")


def replay_screen(ui: Ui, screen: Screen) -> None:
    presenter = ui.presenter
    assert presenter
    screen.title = "Replay"
    replay = presenter.session.replay
    if replay is None:
        screen.say("Fetching the match…")
        return

    def close() -> None:
        presenter.do(CLOSE_REPLAY)
        ui.close()

    board = replay.board()
    view = board.view
    screen.title = f"Replay · {replay.match.table} · round {view.round}"
    place = f"Move {replay.position + 1} of {len(replay.updates)}{'' if replay.complete else '+'}"
    screen.on(("enter", "right", "l", " "), partial(presenter.do, NEXT_MOVE), "next")
    screen.on(("left", "h"), partial(presenter.do, PREVIOUS_MOVE))
    screen.on("down", partial(presenter.do, NEXT_ROUND))
    screen.on("up", partial(presenter.do, PREVIOUS_ROUND))
    screen.on("home", partial(presenter.do, FIRST_MOVE))
    screen.on("end", partial(presenter.do, LAST_MOVE))
    screen.hint("←→", "step")
    screen.hint("↑↓", "round")
    screen.on("o", partial(ui.open, partial(all_hands, current=replay.board)), "all hands")
    screen.on("escape", close, "back")
    lines = [Line("event", text) for text in replayed(replay, _MOVES_IN_LOG)]
    if not view.waiting:
        screen.say(place)
        remarks = [*replay.match.highlights, " ".join(by_round(replay.match))] * board.is_final
        results.scoreboard(ui, screen, board, lines, remarks)
        return
    seat = view.waiting[0]
    cards = view.open_hands[seat] if view.open_hands else None
    deeds = deeds_after({}, board.update.events)
    layout = draw_table(ui, screen, board, Hand(board.deck, cards or [], view.side), deeds)
    whose = f"{board.names[seat]} to move, with this hand"
    if layout.help.height:
        screen.put_centered(layout.help, layout.help.y, whose, styles.BOLD)
    screen.say(place if layout.help.height else f"{place} · {board.names[seat]}'s hand")
    draw_feed(screen, layout.feed, board.deck, lines, len(replayed(replay, 1)))

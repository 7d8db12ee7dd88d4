"""What a table does when its alarm rings, and what it does if that fails."""

import logging

import trio

from uno_engine import match as engine
from uno_protocol.messages import Notice

from ..match import latecomers
from ..match.live_match import LiveMatch
from ..table import Table
from . import play, presence, setup

log = logging.getLogger(__name__)

_MOST_FAULTS = 3  # then the match is ended, which keeps its record
_RETRY_SECONDS = 5


async def on_alarm(table: Table) -> None:
    await table.turn.take()
    try:
        presence.free_lapsed_places(table)
        if table.live and table.faults >= _MOST_FAULTS:
            play.end_match(table)
        elif table.live:
            _do_what_is_due(table, table.live)
        elif table.people:
            setup.start_if_due(table)
        table.faults = 0
        table.set_alarm()
    except Exception:
        log.exception("A fault at %s.", table)
        _recover(table)
    finally:
        table.outbox.end_turn(table.turn)


def _do_what_is_due(table: Table, live: LiveMatch) -> None:
    now = live.clocks.now()
    if now < live.due():
        return
    if lost := [seat for seat, due in live.covers_due().items() if now >= due]:
        play.set_away(table, lost[0], True, until_back=True)
    elif now >= live.time_up_due():
        play.publish(table, engine.call_time(live.match))
    elif live.view.phase == "round_over":
        _deal(table, live)
    elif live.state.ballot and now >= live.clocks.ballot_ends():
        play.announce_vote(table, live.state.ballot, "dismissed")
    elif now >= live.bots_due():
        for news in live.move_bots():
            play.publish(table, news)
    else:
        play.time_out(table, min(live.view.waiting, key=live.deadline))


def _deal(table: Table, live: LiveMatch) -> None:
    has_new_seats = latecomers.seat_all(table.state, live.state, ready=True)
    seats_differ = has_new_seats or bool(live.state.skipping_break)
    news = live.deal()
    if has_new_seats:
        table.state.revision += 1  # which makes the released terminal drop the board that it has
    if seats_differ:
        table.changed()
    play.publish(table, news)


def _recover(table: Table) -> None:
    table.faults += 1
    if table.faults > _MOST_FAULTS:
        presence.close(table)
        return
    table.alarm.set(trio.current_time() + _RETRY_SECONDS)
    table.tell(Notice("fault", "The server failed at this match, and will try again."))
    table.undo()

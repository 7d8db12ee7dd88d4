"""What a table does when its alarm rings, and what it does if that fails."""

import logging

import trio

from uno_protocol.messages import Notice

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
            play.do_what_is_due(table)
        elif table.people:
            setup.start_if_due(table)
        table.faults = 0
        table.set_alarm()
    except Exception:
        log.exception("A fault at %s.", table)
        _recover(table)
    finally:
        table.outbox.end_turn(table.turn)


def _recover(table: Table) -> None:
    table.faults += 1
    if table.faults > _MOST_FAULTS:
        presence.close(table)
        return
    table.alarm.set(trio.current_time() + _RETRY_SECONDS)
    table.tell(Notice("fault", "The server failed at this match, and will try again."))
    table.undo()

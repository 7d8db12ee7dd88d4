"""How a table and its bots appear to clients."""

from collections.abc import Callable
from itertools import count

from uno_engine.match import max_seats
from uno_protocol.base.text import name_key
from uno_protocol.game.tables import SeatInfo, TableInfo
from uno_protocol.wording.summary import summary

from ..storage.documents import Seat, TableState

_BOTS = ("Bolt", "Cog", "Dynamo", "Gizmo", "Pixel", "Rivet", "Servo", "Tinker", "Volt", "Widget")


def free_bot_name(state: TableState) -> str:
    taken = {name_key(name) for name in (*state.spectators, *(s.name for s in state.seats))}
    names = (f"{name}{n or ''}" for n in count() for name in _BOTS)
    return next(name for name in names if name_key(name) not in taken)


def table_info(
    state: TableState, is_connected: Callable[[int], bool], awaited: list[Seat]
) -> TableInfo:
    skipping = state.live.skipping_break if state.live else []
    return TableInfo(
        id=state.id,
        name=state.name,
        owner=state.owner,
        status="playing" if state.live else "open",
        revision=state.revision,
        rules=state.rules,
        clock=state.clock,
        seats=[
            SeatInfo(
                s.name,
                bool(s.level),
                s not in awaited,
                is_connected(i),
                s.away,
                s.level,
                s.program,
                s.partner,
                i in skipping,
            )
            for i, s in enumerate(state.seats)
        ],
        max_seats=most_seats(state),
        spectators=list(state.spectators),
        summary=summary(state.rules, state.clock),
        paused=state.paused,
        takeover=state.takeover,
        locked=state.passcode is not None,
        latecomers=state.takes_latecomers,
        next_round=[seat.name for seat in state.live.latecomers] if state.live else [],
    )


def most_seats(state: TableState) -> int:
    return min(state.most_seats, max_seats(state.rules))

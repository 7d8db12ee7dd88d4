"""How a table and its bots appear to clients."""

from collections.abc import Callable
from itertools import count

from uno_engine.match import max_seats
from uno_protocol import messages
from uno_protocol.base.text import name_key
from uno_protocol.game.tables import USUAL_LEVEL, SeatInfo, TableInfo
from uno_protocol.wording.summary import summary

from ..storage.documents import Seat, TableState

_BOTS = ("Bolt", "Cog", "Dynamo", "Gizmo", "Pixel", "Rivet", "Servo", "Tinker", "Volt", "Widget")


def free_bot_name(state: TableState) -> str:
    taken = {name_key(name) for name in (*state.spectators, *(s.name for s in state.seats))}
    names = (f"{name}{n or ''}" for n in count() for name in _BOTS)
    return next(name for name in names if name_key(name) not in taken)


def new_bot(state: TableState, level: str = USUAL_LEVEL) -> Seat:
    return Seat(free_bot_name(state), level, ready=True)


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
                name=seat.name,
                bot=seat.level is not None,
                ready=seat not in awaited,
                connected=is_connected(index),
                away=seat.away,
                level=seat.level,
                program=seat.program,
                partner=seat.partner,
                skips_break=index in skipping,
            )
            for index, seat in enumerate(state.seats)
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


def table_push(
    state: TableState, info: TableInfo, seat: int | None, starts_in_ms: int | None
) -> messages.Table:
    """What the lobby may know, with what is only for those who are at the table."""
    return messages.Table(
        info,
        seat,
        passcode=state.passcode,
        starts_in_ms=starts_in_ms,
        removed=state.removed,
        muted=state.muted,
        tally=state.tally,
        result=state.result,
    )


def most_seats(state: TableState) -> int:
    return min(state.most_seats, max_seats(state.rules))

"""How a table, its bots and its finished matches appear to clients."""

from collections.abc import Callable
from itertools import count

from uno_engine.core.state import Match, MatchOver
from uno_engine.match import max_seats
from uno_protocol.base.text import name_key
from uno_protocol.game.tables import MatchInfo, SeatInfo, TableInfo
from uno_protocol.wording.summary import summary

from ..storage.documents import TableState

_BOTS = ("Bolt", "Cog", "Dynamo", "Gizmo", "Pixel", "Rivet", "Servo", "Tinker", "Volt", "Widget")


def free_bot_name(state: TableState) -> str:
    taken = {name_key(name) for name in (*state.spectators, *(s.name for s in state.seats))}
    names = (f"{name}{n or ''}" for n in count() for name in _BOTS)
    return next(name for name in names if name_key(name) not in taken)


def table_info(state: TableState, is_connected: Callable[[int], bool]) -> TableInfo:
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
                s.ready,
                is_connected(i),
                s.away,
                s.level,
                s.program,
                s.partner,
            )
            for i, s in enumerate(state.seats)
        ],
        max_seats=max_seats(state.rules),
        spectators=list(state.spectators),
        summary=summary(state.rules, state.clock),
        paused=state.paused,
        takeover=state.takeover,
    )


def match_info(state: TableState, match: Match, now: float) -> MatchInfo:
    """Without its id, which the history gives. `now` is in seconds since 1970."""
    assert isinstance(match.decision, MatchOver)
    return MatchInfo(
        id=0,
        table=state.name,
        ended=round(now * 1000),
        names=[seat.name for seat in state.seats],
        bots=[seat.level is not None for seat in state.seats],
        scores=match.scores,
        winners=match.decision.winners,
        rounds=match.round,
        rules=match.rules,
    )

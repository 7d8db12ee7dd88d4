"""From a spectator's update to everyone's own frame, and to the step that the record keeps."""

from msgspec import msgpack
from msgspec.structs import replace

from uno_engine.legal import legal_moves, may_move
from uno_engine.sight import confidants, events_for, open_events, seat_view
from uno_engine.state import News
from uno_protocol import Update
from uno_protocol.codec import SharedUpdate, encode

from .connection import Connection
from .stored import GameState

Audience = dict[Connection, int | None]  # each with its seat, or None for a spectator


def frames_for(
    audience: Audience, state: GameState, update: Update, news: News
) -> dict[Connection, bytes]:
    match = state.match
    shared, knowing = SharedUpdate(update), confidants(match, news)
    movers = () if state.paused else may_move(match)
    frames = {}
    for connection, seat in audience.items():
        if seat is None:
            frames[connection] = shared.encode(None, [], [])
        elif seat in knowing:
            view = seat_view(match, seat, update.view)
            view = replace(view, moves=[]) if state.paused else view
            frames[connection] = encode(replace(update, events=events_for(news, seat), view=view))
        else:
            moves = legal_moves(match, seat) if seat in movers else []
            frames[connection] = shared.encode(seat, match.hands[seat], moves)
    return frames


def step_for(state: GameState, update: Update, news: News) -> bytes:
    """The update of a spectator who sees every card."""
    view = replace(update.view, open_hands=state.match.hands)
    return msgpack.encode(replace(update, events=open_events(news), view=view))

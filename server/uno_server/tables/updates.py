"""From a spectator's update to everyone's own frame."""

from msgspec.structs import replace

from uno_engine.core.state import News
from uno_engine.play.legal import legal_moves, may_move
from uno_engine.views import events_for, seat_view
from uno_protocol import Update
from uno_protocol.codec import SharedUpdate, encode

from ..net.connection import Connection
from ..storage.documents import GameState

Audience = dict[Connection, int | None]  # each with its seat, or None for a spectator


def frames_for(
    audience: Audience, state: GameState, update: Update, news: News, confidants: list[int]
) -> dict[Connection, bytes]:
    match, frames = state.match, {}
    encode_with = SharedUpdate(update).encode
    movers = () if state.paused else may_move(match)
    if update.view.phase == "drawn":
        confidants = confidants + update.view.waiting  # who alone is told the card
    for connection, seat in audience.items():
        if seat is None:
            frames[connection] = encode_with(None, [], [])
        elif seat in confidants:
            view = seat_view(match, seat, update.view)
            view = replace(view, moves=[]) if state.paused else view
            frames[connection] = encode(replace(update, events=events_for(news, seat), view=view))
        else:
            moves = legal_moves(match, seat) if seat in movers else []
            frames[connection] = encode_with(seat, match.hands[seat], moves)
    return frames

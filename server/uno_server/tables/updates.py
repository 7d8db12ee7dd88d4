"""From a spectator's update to everyone's own frame."""

from msgspec.structs import replace

from uno_engine.core.state import News
from uno_engine.views import events_for, seat_view
from uno_protocol import Update
from uno_protocol.wire.codec import encode

from ..net.connection import Connection
from ..storage.documents import GameState

Audience = dict[Connection, int | None]  # each with its seat, or None for a spectator


def frames_for(
    audience: Audience, state: GameState, update: Update, news: News
) -> dict[Connection, bytes]:
    frames = {}
    for connection, seat in audience.items():
        view = seat_view(state.match, seat, update.view)
        view = replace(view, moves=[]) if state.paused else view
        frames[connection] = encode(replace(update, events=events_for(news, seat), view=view))
    return frames

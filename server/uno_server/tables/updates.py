"""From what happened in a match to each receiver's own update, and to the one for its record."""

from msgspec.structs import replace

from uno_engine.core.state import News
from uno_engine.views import events_for, events_in_full, seat_view, view_in_full
from uno_protocol import Update

from ..storage.documents import LiveState


def update_for(seat: int | None, live: LiveState, update: Update, news: News) -> Update:
    view = seat_view(live.match, seat, update.view)
    if live.paused:
        view = replace(view, moves=[])
    return replace(update, events=events_for(news, seat), view=view)


def update_for_record(live: LiveState, update: Update, news: News) -> Update:
    return replace(update, events=events_in_full(news), view=view_in_full(live.match, update.view))

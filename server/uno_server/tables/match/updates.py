"""From what happened in a match to each receiver's own update, and to the one for its record."""

from msgspec.structs import replace

from uno_engine.core.state import News
from uno_engine.views import events_for, seat_view, view_in_full
from uno_protocol import Update
from uno_protocol.wording import worded_update

from ...storage.documents import RecordEntry, TableState
from ..lesson.following import taught


def update_for(
    table: TableState, update: Update, news: News, seat: int | None, describes: bool
) -> Update:
    assert table.live
    view = seat_view(table.live.match, seat, update.view)
    if table.live.paused:
        view = replace(view, moves=[])
    update = replace(update, events=events_for(news, seat), view=view)
    if describes:
        update = worded_update(update, [each.name for each in table.seats], table.rules)
    if table.live.lesson is not None:
        names = [each.name for each in table.seats]
        update = replace(update, view=taught(table.live, update.view, names))
    return update


def entry_for_record(table: TableState, update: Update, news: News) -> RecordEntry:
    assert table.live
    view = view_in_full(table.live.match, update.view)
    return RecordEntry(replace(update, view=view, names=[s.played_by for s in table.seats]), news)

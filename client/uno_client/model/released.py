"""A released server does not describe its game, so here its messages are given their words."""

from contextlib import suppress

from msgspec.structs import replace

from uno_protocol import messages as m
from uno_protocol import wording
from uno_protocol.game.tables import TableInfo


def description() -> m.Description:
    return wording.released_description()


def worded(message: m.Message, table: TableInfo | None) -> m.Message:
    """As a server with `describe` would have sent it."""
    with suppress(LookupError):  # a position that no game reaches is shown without words
        return _worded(message, table)
    return message


def _worded(message: m.Message, table: TableInfo | None) -> m.Message:
    match message:
        case m.Table():
            return wording.worded_table(message)
        case m.Update() if table and len(table.seats) == len(message.view.counts):
            return wording.worded_update(message, [seat.name for seat in table.seats], table.rules)
        case m.Record():
            return wording.worded_record(message)
        case m.Tables():
            named = [replace(t, rules_name=wording.rules_name(t.rules)) for t in message.tables]
            return replace(message, tables=named)
        case m.Matches():
            ended = [replace(e, rules_name=wording.rules_name(e.rules)) for e in message.matches]
            return replace(message, matches=ended)
    return message

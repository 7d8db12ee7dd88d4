"""One message, two ways: in words for a client with `describe`, and safe for one without it."""

from msgspec.structs import replace

from uno_protocol import messages as m
from uno_protocol import wording
from uno_protocol.game.released import for_released_client
from uno_protocol.game.tables import MatchInfo, TableInfo

NEWER_CARDS = m.Notice(
    "newer_cards",
    "This table has cards that your client is too old to know. You can still play: Enter makes a "
    "legal move. To see them properly, update your client.",
)


def table(plain: m.Table, *, describes: bool) -> m.Table:
    if describes:
        return wording.worded_table(plain)
    return replace(plain, table=table_info(plain.table, describes=False))


def table_info(plain: TableInfo, *, describes: bool) -> TableInfo:
    if describes:
        return replace(plain, rules_name=wording.rules_name(plain.rules))
    return replace(plain, rules=for_released_client(plain.rules))


def matches(plain: m.Matches, *, describes: bool) -> m.Matches:
    def named(match: MatchInfo) -> MatchInfo:
        return replace(match, rules_name=wording.rules_name(match.rules))

    return replace(plain, matches=list(map(named, plain.matches))) if describes else plain


def record(plain: m.Record, *, describes: bool) -> m.Record:
    return wording.worded_record(plain) if describes else plain

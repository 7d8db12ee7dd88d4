"""Looking up what is over, as replies: matches, their records, and the leaderboard."""

import sqlite3

from uno_protocol import UnoError
from uno_protocol.messages import Leaderboard, Matches, Record

from . import format_1, matches, records, standings

_MATCHES_PER_PAGE = 50
_STANDINGS = 100


def list_matches(db: sqlite3.Connection, before: int | None) -> Matches:
    return Matches([match.info for match in matches.newest(db, _MATCHES_PER_PAGE, before)])


def get_match(db: sqlite3.Connection, match_id: int, page: int) -> Record:
    for match in matches.newest(db, 1, before=match_id + 1):
        reader, key = (format_1, match_id) if match.record is None else (records, match.record)
        pages = reader.count_pages(db, key)
        if match.info.id == match_id and page < pages:
            return Record(match.info, page, pages, reader.read_page(db, key, page))
    raise UnoError("no_such_match", f"No finished match {match_id} has a page {page}.")


def get_leaderboard(db: sqlite3.Connection) -> Leaderboard:
    return Leaderboard(standings.best(db, _STANDINGS))

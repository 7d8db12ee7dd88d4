"""Finished matches and the leaderboard, in the database."""

import sqlite3
import zlib
from itertools import islice

from msgspec import Raw, msgpack
from msgspec.structs import replace

from uno_protocol.errors import UnoError
from uno_protocol.messages import Leaderboard, Matches, Record, Update
from uno_protocol.tables import MatchInfo, Standing
from uno_protocol.text import name_key

from .stored import Finished, Step

_UPDATES_PER_PAGE = 100
_MATCHES_PER_PAGE = 50
_STANDINGS = 100


def add_steps(db: sqlite3.Connection, steps: list[Step]) -> None:
    """Adds to the records of live matches, a row for each table."""
    by_table: dict[int, list[Step]] = {}
    for step in steps:
        by_table.setdefault(step[0], []).append(step)
    for table, own in by_table.items():
        updates = msgpack.encode([Raw(update) for _, _, update in own])
        db.execute("REPLACE INTO steps VALUES (?, ?, ?)", (table, own[0][1], updates))


def archive(db: sqlite3.Connection, finished: Finished) -> None:
    """Moves a table's steps into compressed pages, and counts its people in the standings."""
    info, table = finished.info, (finished.table,)
    [(match_id,)] = db.execute("SELECT coalesce(max(id), 0) + 1 FROM matches")
    rows = db.execute("SELECT updates FROM steps WHERE table_id = ? ORDER BY first_seq", table)
    updates = (update for (row,) in rows for update in msgpack.decode(row, type=list[Raw]))
    pages = 0
    while page := list(islice(updates, _UPDATES_PER_PAGE)):
        packed = zlib.compress(msgpack.encode(page), 1)
        db.execute("INSERT INTO pages VALUES (?, ?, ?)", (match_id, pages, packed))
        pages += 1
    db.execute("DELETE FROM steps WHERE table_id = ?", table)
    stored = msgpack.encode(replace(info, id=match_id))
    db.execute("INSERT INTO matches VALUES (?, ?, ?)", (match_id, stored, pages))
    for seat, name in enumerate(info.names):
        if info.winners and not info.bots[seat]:
            db.execute(
                "INSERT INTO standings VALUES (?, ?, ?, 1) ON CONFLICT (key) DO UPDATE SET "
                "name = excluded.name, wins = wins + excluded.wins, matches = matches + 1",
                (name_key(name), name, seat in info.winners),
            )


def matches(db: sqlite3.Connection, before: int | None) -> Matches:
    rows = db.execute(
        "SELECT info FROM matches WHERE id < ? ORDER BY id DESC LIMIT ?",
        (2**62 if before is None else before, _MATCHES_PER_PAGE),
    )
    return Matches([msgpack.decode(info, type=MatchInfo) for (info,) in rows])


def record(db: sqlite3.Connection, match_id: int, page: int) -> Record:
    row = db.execute(
        "SELECT info, pages, updates FROM matches JOIN pages ON id = match_id "
        "WHERE id = ? AND page = ?",
        (match_id, page),
    ).fetchone()
    if row is None:
        raise UnoError("no_such_match", f"No finished match {match_id} has a page {page}.")
    updates = msgpack.decode(zlib.decompress(row[2]), type=list[Update])
    return Record(msgpack.decode(row[0], type=MatchInfo), page, row[1], updates)


def leaderboard(db: sqlite3.Connection) -> Leaderboard:
    rows = db.execute(
        "SELECT name, wins, matches FROM standings ORDER BY wins DESC, matches LIMIT ?",
        (_STANDINGS,),
    )
    return Leaderboard([Standing(*row) for row in rows])

"""Finished matches and the leaderboard, in the database."""

import sqlite3
import zlib

from msgspec import Raw, msgpack
from msgspec.structs import replace

from uno_protocol.base.errors import UnoError
from uno_protocol.base.text import name_key
from uno_protocol.game.tables import MatchInfo, Standing
from uno_protocol.messages import Leaderboard, Matches, Record

from .documents import Finished
from .steps import Step, update_in

_UPDATES_PER_PAGE = 100
_MATCHES_PER_PAGE = 50
_STANDINGS = 100


def add_steps(db: sqlite3.Connection, table: int, steps: list[bytes]) -> None:
    """Adds to the record of a live match. They are compressed once, here, in runs."""
    for start in range(0, len(steps), _UPDATES_PER_PAGE):
        run = list(map(Raw, steps[start : start + _UPDATES_PER_PAGE]))
        packed = zlib.compress(msgpack.encode(run), 1)
        db.execute("INSERT INTO runs VALUES (NULL, ?, ?, ?)", (table, len(run), packed))


def drop_steps(db: sqlite3.Connection, table: int) -> None:
    db.execute("DELETE FROM runs WHERE table_id = ?", (table,))


def _pages(db: sqlite3.Connection, table: int) -> list[list[bytes]]:
    pages: list[list[bytes]] = []
    room = 0
    query = "SELECT length, steps FROM runs WHERE table_id = ? ORDER BY id"
    for length, packed in db.execute(query, (table,)):
        if length > room:
            pages.append([])
            room = _UPDATES_PER_PAGE
        pages[-1].append(packed)
        room -= length
    return pages


def archive(db: sqlite3.Connection, finished: Finished) -> None:
    """Moves a table's runs into pages, and counts its people in the standings."""
    info = finished.info
    [(match_id,)] = db.execute("SELECT coalesce(max(id), 0) + 1 FROM matches")
    add_steps(db, finished.table, finished.steps)
    pages = _pages(db, finished.table)
    for number, runs in enumerate(pages):
        db.execute("INSERT INTO pages VALUES (?, ?, ?)", (match_id, number, msgpack.encode(runs)))
    drop_steps(db, finished.table)
    stored = msgpack.encode(replace(info, id=match_id))
    db.execute("INSERT INTO matches VALUES (?, ?, ?)", (match_id, stored, len(pages)))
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
        "SELECT info, pages, runs FROM matches JOIN pages ON id = match_id "
        "WHERE id = ? AND page = ?",
        (match_id, page),
    ).fetchone()
    if row is None:
        raise UnoError("no_such_match", f"No finished match {match_id} has a page {page}.")
    runs = map(zlib.decompress, msgpack.decode(row[2], type=list[bytes]))
    updates = [update_in(step) for run in runs for step in msgpack.decode(run, type=list[Step])]
    return Record(msgpack.decode(row[0], type=MatchInfo), page, row[1], updates)


def leaderboard(db: sqlite3.Connection) -> Leaderboard:
    rows = db.execute(
        "SELECT name, wins, matches FROM standings ORDER BY wins DESC, matches LIMIT ?",
        (_STANDINGS,),
    )
    return Leaderboard([Standing(*row) for row in rows])

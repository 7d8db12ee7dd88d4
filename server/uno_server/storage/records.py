"""The record of a match: every update, as a spectator who sees all would get it.

An update is a row of its own until there are enough for a page, which is compressed.
"""

import sqlite3
import zlib

from msgspec import Raw, msgpack

from uno_protocol import Update

from .batch import RecordedUpdate
from .checksums import DAMAGE, set_aside, verified, with_checksum
from .database import replace_rows

UPDATES_PER_PAGE = 100


def add(db: sqlite3.Connection, updates: list[RecordedUpdate]) -> None:
    replace_rows(db, "updates", [(r, n, with_checksum(update)) for r, n, update in updates])
    for record, number, _ in updates:
        if (number + 1) % UPDATES_PER_PAGE == 0:
            _make_page(db, record, up_to=number)


def close(db: sqlite3.Connection, record: int) -> int:
    """Makes pages of what is left, and says how many bytes the whole record takes."""
    while _make_page(db, record):
        pass
    [(size,)] = db.execute("SELECT total(length(document)) FROM pages WHERE record = ?", (record,))
    return int(size)


def _make_page(db: sqlite3.Connection, record: int, up_to: int = 2**62) -> bool:
    rows = db.execute(
        "SELECT number, CAST(document AS BLOB) FROM updates WHERE record = ? AND number <= ? "
        "ORDER BY number LIMIT ?",
        (record, up_to, UPDATES_PER_PAGE),
    ).fetchall()
    if not rows:
        return False
    updates = []
    for number, stored in rows:
        try:
            updates.append(Raw(verified(stored)))
        except DAMAGE as error:
            set_aside(db, f"Update {number} of record {record}", stored, error)
    page = with_checksum(zlib.compress(msgpack.encode(updates), 1))
    db.execute("INSERT INTO pages VALUES (?, ?, ?)", (record, count_pages(db, record), page))
    db.execute("DELETE FROM updates WHERE record = ? AND number <= ?", (record, rows[-1][0]))
    return True


def count_pages(db: sqlite3.Connection, record: int) -> int:
    [(last,)] = db.execute("SELECT max(number) FROM pages WHERE record = ?", (record,))
    return 0 if last is None else int(last) + 1


def read_page(db: sqlite3.Connection, record: int, number: int) -> list[Update]:
    """A damaged page is set aside, and reads as an empty one from then on."""
    query = "SELECT CAST(document AS BLOB) FROM pages WHERE record = ? AND number = ?"
    row = db.execute(query, (record, number)).fetchone()
    try:
        return msgpack.decode(zlib.decompress(verified(row[0])), type=list[Update]) if row else []
    except DAMAGE as error:
        set_aside(db, f"Page {number} of record {record}", row[0], error)
        empty = with_checksum(zlib.compress(msgpack.encode([])))
        replace_rows(db, "pages", [(record, number, empty)])
        return []


def delete(db: sqlite3.Connection, record: int) -> None:
    db.execute("DELETE FROM updates WHERE record = ?", (record,))
    db.execute("DELETE FROM pages WHERE record = ?", (record,))

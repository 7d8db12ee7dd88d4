"""The record of a match: every update, as a spectator who sees all would get it.

The updates that are filed together share a row, until there are enough for a compressed page.
"""

import sqlite3
import zlib
from collections import defaultdict
from contextlib import suppress

from msgspec import Raw, msgpack

from ..batch import RecordedUpdate
from ..checksums import DAMAGE, decode, encode, set_aside, verified, with_checksum
from ..database import replace_rows
from ..documents import RecordEntry

UPDATES_PER_PAGE = 100


def add(db: sqlite3.Connection, updates: list[RecordedUpdate]) -> None:
    runs = defaultdict[tuple[int, int], list[RecordedUpdate]](list)
    for each in updates:
        runs[each.record, each.number // UPDATES_PER_PAGE].append(each)
    rows = [
        (run[0].record, run[0].number, encode([Raw(each.entry) for each in run]))
        for run in runs.values()
    ]
    replace_rows(db, "updates", rows)
    for *_, last in runs.values():
        if (last.number + 1) % UPDATES_PER_PAGE == 0:
            _make_pages(db, last.record, up_to=last.number)


def close(db: sqlite3.Connection, record: int) -> int:
    """Makes pages of what is left, and says how many bytes the whole record takes."""
    _make_pages(db, record)
    [(size,)] = db.execute("SELECT total(length(document)) FROM pages WHERE record = ?", (record,))
    return int(size)


def _make_pages(db: sqlite3.Connection, record: int, up_to: int = 2**62) -> None:
    rows = "FROM updates WHERE record = ? AND number <= ?"
    query = f"SELECT number, CAST(document AS BLOB) {rows} ORDER BY number"
    updates: list[Raw] = []
    for number, stored in db.execute(query, (record, up_to)).fetchall():
        try:
            updates += decode(stored, list[Raw])
        except DAMAGE as error:
            set_aside(db, f"Record {record}, from update {number}", stored, error)
    for start in range(0, len(updates), UPDATES_PER_PAGE):
        page = _packed(updates[start : start + UPDATES_PER_PAGE])
        db.execute("INSERT INTO pages VALUES (?, ?, ?)", (record, count_pages(db, record), page))
    db.execute(f"DELETE {rows}", (record, up_to))


def _packed(updates: list[Raw]) -> bytes:
    return with_checksum(zlib.compress(msgpack.encode(updates), 1))


def count_pages(db: sqlite3.Connection, record: int) -> int:
    [(last,)] = db.execute("SELECT max(number) FROM pages WHERE record = ?", (record,))
    return 0 if last is None else int(last) + 1


def read_page(db: sqlite3.Connection, record: int, number: int) -> list[RecordEntry]:
    """A damaged page is set aside, and reads as an empty one from then on."""
    query = "SELECT CAST(document AS BLOB) FROM pages WHERE record = ? AND number = ?"
    row = db.execute(query, (record, number)).fetchone()
    if row is None:
        return []
    try:
        return msgpack.decode(zlib.decompress(verified(row[0])), type=list[RecordEntry])
    except DAMAGE as error:
        set_aside(db, f"Page {number} of record {record}", row[0], error)
        replace_rows(db, "pages", [(record, number, _packed([]))])
        return []


def read_round(db: sqlite3.Connection, record: int, round_: int, most: int) -> list[RecordEntry]:
    """The entries of a live match's newest round, or `most` of them."""
    entries: list[RecordEntry] = []
    query = "SELECT CAST(document AS BLOB) FROM updates WHERE record = ? ORDER BY number"
    for (stored,) in db.execute(query, (record,)).fetchall():
        with suppress(*DAMAGE):  # it is set aside when its page is made
            entries += decode(stored, list[RecordEntry])
    for page in reversed(range(count_pages(db, record))):
        if len(entries) >= most or (entries and entries[0].update.view.round != round_):
            break
        entries = read_page(db, record, page) + entries
    return [entry for entry in entries if entry.update.view.round == round_][-most:]


def delete(db: sqlite3.Connection, record: int) -> None:
    db.execute("DELETE FROM updates WHERE record = ?", (record,))
    db.execute("DELETE FROM pages WHERE record = ?", (record,))

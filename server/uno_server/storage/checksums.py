"""A checksum on every stored document, and setting aside one that fails it."""

import logging
import sqlite3
import time
import zlib
from typing import TypeVar

from msgspec import DecodeError, msgpack

log = logging.getLogger(__name__)

T = TypeVar("T")

# What reading a damaged document can raise, in any format.
DAMAGE = (DecodeError, zlib.error, ValueError, TypeError, LookupError)


def with_checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(4, "big") + packed


def verified(stored: object) -> bytes:
    """What `with_checksum` was given. Raises ValueError if any bit has changed since."""
    if not isinstance(stored, bytes) or with_checksum(stored[4:]) != stored:
        raise ValueError("its checksum is wrong")
    return stored[4:]


def encode(document: object) -> bytes:
    return with_checksum(msgpack.encode(document))


def decode(stored: object, type_: type[T]) -> T:
    """Raises one of `DAMAGE`."""
    return msgpack.decode(verified(stored), type=type_)


def set_aside(db: sqlite3.Connection, what: str, stored: object, cause: Exception) -> None:
    """Keeps damaged bytes where someone could still look at them. The caller deletes their row."""
    log.warning("%s is damaged (%s), and was set aside. The rest is served.", what, cause)
    db.execute("INSERT INTO damaged VALUES (?, ?, ?)", (what, round(time.time()), stored))


def read_all(db: sqlite3.Connection, table: str, type_: type[T], called: str) -> list[T]:
    """The sound documents of one SQL table. `called` names one of the others, given its id."""
    documents = []
    query = f"SELECT id, CAST(document AS BLOB) FROM {table} ORDER BY id"
    for id_, stored in db.execute(query).fetchall():
        try:
            documents.append(decode(stored, type_))
        except DAMAGE as error:
            set_aside(db, called.format(id_), stored, error)
            db.execute(f"DELETE FROM {table} WHERE id = ?", (id_,))
    return documents

"""Filing a batch: writing each of its changes to the row where it belongs."""

import sqlite3

from .batch import Batch
from .checksums import encode, with_checksum
from .database import replace_rows
from .history import matches, records, standings


def file_batch(db: sqlite3.Connection, batch: Batch) -> None:
    """Within a transaction of the caller's."""
    if batch.server:
        replace_rows(db, "server", [(1, encode(batch.server))])
    replace_rows(db, "players", [(n, encode(each)) for n, each in batch.players.items() if each])
    replace_rows(
        db, "tables", [(n, with_checksum(each)) for n, each in batch.tables.items() if each]
    )
    for table, changes in (("players", batch.players), ("tables", batch.tables)):
        for id_, document in changes.items():
            if document is None:
                db.execute(f"DELETE FROM {table} WHERE id = ?", (id_,))
    records.add(db, batch.updates)
    for finished in batch.finished:
        matches.add(db, finished)
    for outcome in batch.outcomes:
        standings.count(db, outcome)
    for record in batch.abandoned:
        records.delete(db, record)

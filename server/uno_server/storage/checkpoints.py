"""Moving the write-ahead log into the database file, without making commits wait for the disk."""

import sqlite3
import threading
from contextlib import closing, suppress

_LOG_BYTES = 8 * 1024 * 1024


class Checkpoints:
    """The bulk is moved by a second connection, beside the commits. But the log starts again only
    once all of it has been moved, so the writer must `finish` the little that came meanwhile."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._file = db.execute("PRAGMA database_list").fetchone()[2]  # empty if in memory
        self._written = 0
        self._mover: threading.Thread | None = None

    def note(self, size: int) -> None:
        """Roughly so many bytes have been added to the log."""
        self._written += size
        if self._written > _LOG_BYTES and self._mover is None and self._file:
            self._mover = threading.Thread(target=_move, args=(self._file,))
            with suppress(RuntimeError):  # no thread to be had, so `finish` does it all
                self._mover.start()

    @property
    def due(self) -> bool:
        return self._mover is not None and not self._mover.is_alive()

    def finish(self) -> None:
        """Waits for the disk, and so does the write that follows it."""
        self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        self._written, self._mover = 0, None

    def wait(self) -> None:
        if self._mover and self._mover.is_alive():
            self._mover.join()


def _move(file: str) -> None:
    # If this fails, `finish` does it all, and reports what is wrong.
    with suppress(sqlite3.Error), closing(sqlite3.connect(file)) as db:
        for _ in range(2):  # the second takes what came during the first
            db.execute("PRAGMA wal_checkpoint(PASSIVE)")

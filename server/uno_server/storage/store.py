"""The store: one server's hold on its database, with all slow work kept off the event loop."""

import math
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import filelock
import msgspec
import trio

from . import database
from .database import StoreError
from .documents import Batch, StoredPlayer, TableState
from .journal import Journal
from .steps import restore

T = TypeVar("T")

# Journal rows that are slow to write may hold up the event loop for a twentieth of the time, and
# for a tenth of a second in a row. Past that, they are written from the thread for a while. One
# stall proves little: on a busy machine, the process may simply not have been running.
_SLOW_SECONDS = 0.002
_WARY = 20
_FORGIVEN_SECONDS = 0.1


class Store:
    def __init__(self, db: sqlite3.Connection, path: Path | None = None) -> None:
        self.path = path
        self.unwritable: str | None = None  # why this store is only a copy in memory
        self._db = db
        self._lock: filelock.BaseFileLock | None = None
        self._one_at_a_time = trio.CapacityLimiter(1)
        self._journal = Journal(db)
        self._wary_until = -math.inf

    @classmethod
    def open(cls, folder: Path) -> "Store":
        """Raises StoreError for a database that is damaged, newer, or in use."""
        path = folder / database.FILE_NAME
        lock = filelock.FileLock(folder / "server.lock")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire(timeout=0.5)
            store = cls(database.open_file(path), path)
        except filelock.Timeout:
            raise StoreError(
                f"Another server is using {folder}. Join that one, stop it, or give this one "
                "another --data-dir."
            ) from None
        except (FileExistsError, NotADirectoryError):
            raise StoreError(f"{folder} is not a folder. Give another --data-dir.") from None
        except (OSError, sqlite3.OperationalError) as error:
            store = cls(database.copy_to_memory(path), path)
            store.unwritable = (isinstance(error, OSError) and error.strerror) or str(error)
        store._lock = lock
        return store

    def load(self) -> tuple[str, int, list[StoredPlayer], list[TableState]]:
        """The server's id, the last table id used, the players oldest first, and the tables."""
        try:
            [(server_id, last_table)] = self._db.execute("SELECT id, last_table FROM server")
            players = self._db.execute("SELECT name, token_hash, seen FROM players ORDER BY seen")
            states = self._journal.load()
            self._db.execute("PRAGMA busy_timeout = 0")
            return (
                server_id,
                last_table,
                [StoredPlayer(*row) for row in players],
                [restore(*parts) for parts in states],
            )
        except (sqlite3.DatabaseError, msgspec.DecodeError, ValueError, TypeError) as error:
            raise database.damaged(self.path, error) from None

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def patiently() -> T:
            self._db.execute(f"PRAGMA busy_timeout = {database.LOCK_SECONDS * 1000}")
            try:
                return work(self._db)
            finally:
                self._db.execute("PRAGMA busy_timeout = 0")

        return await trio.to_thread.run_sync(patiently, limiter=self._one_at_a_time)

    async def write(self, batch: Batch) -> None:
        """All of it or, raising sqlite3.Error, none."""
        if not self.write_at_once(batch):
            write = self._journal.append if self._journal.can_append(batch) else self._journal.file
            await self.run(lambda db: write(batch))

    def write_at_once(self, batch: Batch) -> bool:
        """Commits it if that flushes nothing and waits for nothing. Otherwise it writes none."""
        began = time.monotonic()
        if began < self._wary_until or self._one_at_a_time.borrowed_tokens:
            return False
        if not self._journal.can_append(batch):
            return False
        try:
            self._journal.append(batch)
        except sqlite3.Error:  # such as another program's lock, which only a thread waits for
            return False
        finally:
            if (took := time.monotonic() - began) > _SLOW_SECONDS:
                since = max(self._wary_until, began - _WARY * _FORGIVEN_SECONDS)
                self._wary_until = since + _WARY * took
        return True

    def close(self) -> None:
        self._journal.checkpoints.wait()
        with suppress(sqlite3.Error):
            self._db.close()
        if self._lock:
            self._lock.release()

"""Live tables in the database.

A batch of moves is committed as one row at the end of the journal, however many tables it touches.
Only now and then is a table filed: its snapshot and its steps are written to its own rows, and the
journal's rows that no table needs any longer are dropped.
"""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice

from msgspec import msgpack
from msgspec.structs import astuple

from . import history
from .checkpoints import Checkpoints
from .documents import Batch

# A table is filed once so many moves have been journaled since its first: two dozen for each live
# table, so that a filing serves many moves, and never so few that a small server files often.
_MOVES_PER_TABLE = 24
_FEWEST_MOVES = 3000
_FILED_AT_ONCE = 16  # which takes a few milliseconds

_PAGE = 4096


@dataclass(slots=True)
class _Unfiled:
    first_row: int
    first_move: int
    snapshot: bytes | None = None
    steps: list[bytes] = field(default_factory=list)


class Journal:
    """Each write is one transaction. If it raises, nothing has changed, here or in the database."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._row = self._moves = 0
        # By table, oldest first.
        self._unfiled = defaultdict[int, _Unfiled](lambda: _Unfiled(self._row, self._moves))
        self.checkpoints = Checkpoints(db)

    def load(self) -> list[tuple[bytes, bytes | None]]:
        """Every table's newest snapshot and step."""
        as_of = dict(self._db.execute("SELECT id, as_of FROM tables"))
        for row, data in self._db.execute("SELECT id, batch FROM journal ORDER BY id"):
            self._row, batch = row, msgpack.decode(data, type=Batch)
            for table in {*batch.tables, *batch.steps}:
                if as_of.get(table, row) >= row:  # filed since, or closed
                    batch.tables.pop(table, None)
                    batch.steps.pop(table, None)
            self._remember(batch)
        self._row = max([self._row, *as_of.values()])
        tables = []
        for table, snapshot, step in self._db.execute(
            "SELECT id, snapshot, newest_step FROM tables ORDER BY id"
        ):
            if later := self._unfiled.get(table):
                snapshot, step = later.snapshot or snapshot, [step, *later.steps][-1]
            tables.append((snapshot, step))
        return tables

    def can_append(self, batch: Batch) -> bool:
        if batch.players or batch.finished or batch.last_table or None in batch.tables.values():
            return False
        return not (self._is_long() or self.checkpoints.due)

    def _is_long(self) -> bool:
        for oldest in self._unfiled.values():
            age = self._moves - oldest.first_move
            return age > _FEWEST_MOVES and age > _MOVES_PER_TABLE * len(self._unfiled)
        return False

    def append(self, batch: Batch) -> None:
        """Flushes nothing: the system takes the row into its cache."""
        data = msgpack.encode(batch)
        self._db.execute("INSERT INTO journal VALUES (?, ?)", (self._row + 1, data))
        self._row += 1
        self._remember(batch)
        self.checkpoints.note(len(data) + 2 * _PAGE)

    def _remember(self, batch: Batch) -> None:
        for table, snapshot in batch.tables.items():
            self._unfiled[table].snapshot = snapshot
        for table, steps in batch.steps.items():
            self._unfiled[table].steps += steps
        self._moves += len(batch.tables) + len(batch.steps)

    def file(self, batch: Batch) -> None:
        """Writes any batch, and files its tables with the oldest. It may wait for the disk."""
        if self.checkpoints.due:
            self.checkpoints.finish()
        oldest = islice(self._unfiled, _FILED_AT_ONCE if self._is_long() else 0)
        filed = {
            t: self._unfiled[t]
            for t in (*oldest, *batch.tables, *batch.steps)
            if t in self._unfiled
        }
        whole = Batch(
            tables={table: each.snapshot for table, each in filed.items() if each.snapshot},
            steps={table: list(each.steps) for table, each in filed.items() if each.steps},
        )
        whole.absorb(batch)
        kept = (each.first_row for table, each in self._unfiled.items() if table not in filed)
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute("DELETE FROM journal WHERE id < ?", (next(kept, self._row + 1),))
            self._write(whole)
        for table in filed:
            del self._unfiled[table]
        pages = 8 + 3 * len({*whole.tables, *whole.steps}) + 40 * len(whole.finished)
        self.checkpoints.note((pages + len(whole.players)) * _PAGE)

    def _write(self, batch: Batch) -> None:
        db = self._db
        for name, player in batch.players.items():
            if player is None:
                db.execute("DELETE FROM players WHERE name = ?", (name,))
            else:
                db.execute("REPLACE INTO players VALUES (?, ?, ?)", astuple(player))
        if batch.last_table:
            db.execute("UPDATE server SET last_table = ?", (batch.last_table,))
        for finished in batch.finished:
            history.archive(db, finished)
        for table, snapshot in batch.tables.items():
            if snapshot:
                db.execute(
                    "REPLACE INTO tables VALUES (?, ?, ?, NULL)", (table, self._row, snapshot)
                )
        for table, steps in batch.steps.items():
            history.add_steps(db, table, steps)
            change = "UPDATE tables SET as_of = ?, newest_step = ? WHERE id = ?"
            db.execute(change, (self._row, steps[-1], table))
        for table, snapshot in batch.tables.items():
            if snapshot is None:
                db.execute("DELETE FROM tables WHERE id = ?", (table,))
                history.drop_steps(db, table)

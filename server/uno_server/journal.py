"""Live tables in the database.

A batch of moves is committed as one row at the end of the journal, however many tables it touches.
Only now and then is a table filed: its state and its steps are written to its own rows, and the
journal's rows that no table needs any longer are dropped.
"""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from msgspec import msgpack
from msgspec.structs import astuple

from . import history
from .checkpoints import Checkpoints
from .stored import Batch, Step

# A table is filed once so many moves have been journaled since its first: a dozen for each live
# table, so that a filing serves many moves, and never so few that a small server files often.
_MOVES_PER_TABLE = 12
_FEWEST_MOVES = 2000
_FILED_AT_ONCE = 16  # which takes a millisecond or two

_PAGE = 4096


@dataclass(slots=True)
class _Unfiled:
    first_row: int
    first_move: int
    state: bytes
    steps: list[Step] = field(default_factory=list)


class Journal:
    """Each write is one transaction. If it raises, nothing has changed, here or in the database."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._unfiled: dict[int, _Unfiled] = {}  # oldest first
        self._row = self._moves = 0
        self.checkpoints = Checkpoints(db)

    def load(self) -> list[bytes]:
        """Every table's newest state."""
        rows = self._db.execute("SELECT id, state, as_of FROM tables ORDER BY id").fetchall()
        as_of = {table: row for table, _, row in rows}
        for row, data in self._db.execute("SELECT id, batch FROM journal ORDER BY id"):
            self._row, batch = row, msgpack.decode(data, type=Batch)
            self._remember(batch, [t for t in batch.tables if as_of.get(t, row) < row])
        self._row = max([self._row, *as_of.values()])
        return [self._unfiled[t].state if t in self._unfiled else state for t, state, _ in rows]

    def can_append(self, batch: Batch) -> bool:
        only_moves = not (batch.players or batch.finished or batch.last_table)
        is_due = self._is_long() or self.checkpoints.due
        return only_moves and None not in batch.tables.values() and not is_due

    def _is_long(self) -> bool:
        oldest = next(iter(self._unfiled.values()), None)
        most = max(_FEWEST_MOVES, _MOVES_PER_TABLE * len(self._unfiled))
        return oldest is not None and self._moves - oldest.first_move > most

    def append(self, batch: Batch) -> None:
        """Flushes nothing: the system takes the row into its cache."""
        data = msgpack.encode(batch)
        self._db.execute("INSERT INTO journal VALUES (?, ?)", (self._row + 1, data))
        self._row += 1
        self._remember(batch, batch.tables)
        self.checkpoints.note(len(data) + 2 * _PAGE)

    def _remember(self, batch: Batch, tables: Iterable[int]) -> None:
        touched = {}
        for table in tables:
            state = batch.tables[table]
            assert state is not None  # deletions are filed, never journaled
            if (unfiled := self._unfiled.get(table)) is None:
                unfiled = self._unfiled[table] = _Unfiled(self._row, self._moves, state)
            unfiled.state, touched[table] = state, unfiled
        for step in batch.steps:
            if step[0] in touched:
                touched[step[0]].steps.append(step)
        self._moves += len(touched)

    def file(self, batch: Batch) -> None:
        """Writes any batch, and files its tables with the oldest. It may wait for the disk."""
        if self.checkpoints.due:
            self.checkpoints.finish()
        oldest = islice(self._unfiled, _FILED_AT_ONCE if self._is_long() else 0)
        filed = {t: self._unfiled[t] for t in (*oldest, *batch.tables) if t in self._unfiled}
        whole = Batch(
            tables={table: unfiled.state for table, unfiled in filed.items()},
            steps=[step for unfiled in filed.values() for step in unfiled.steps],
        )
        whole.absorb(batch)
        kept = (each.first_row for table, each in self._unfiled.items() if table not in filed)
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute("DELETE FROM journal WHERE id < ?", (next(kept, self._row + 1),))
            self._write(whole)
        for table in filed:
            del self._unfiled[table]
        pages = 8 + 3 * len(whole.tables) + len(whole.players) + len(whole.steps) // 4
        self.checkpoints.note(pages * _PAGE)

    def _write(self, batch: Batch) -> None:
        db, steps = self._db, batch.steps
        for name, player in batch.players.items():
            if player is None:
                db.execute("DELETE FROM players WHERE name = ?", (name,))
            else:
                db.execute("REPLACE INTO players VALUES (?, ?, ?)", astuple(player))
        if batch.last_table:
            db.execute("UPDATE server SET last_table = ?", (batch.last_table,))
        for finished in batch.finished:
            table, last = finished.table, finished.last_seq  # a rematch may have begun already
            history.add_steps(db, [s for s in steps if s[0] == table and s[1] <= last])
            steps = [s for s in steps if s[0] != table or s[1] > last]
            history.archive(db, finished)
        history.add_steps(db, steps)
        for table, state in batch.tables.items():
            if state is None:
                db.execute("DELETE FROM tables WHERE id = ?", (table,))
                db.execute("DELETE FROM steps WHERE table_id = ?", (table,))
            else:
                db.execute("REPLACE INTO tables VALUES (?, ?, ?)", (table, self._row, state))

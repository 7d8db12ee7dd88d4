"""The journal, which makes a commit one short row, however many tables it touches.

Now and then its batches are filed together: written to the rows where they belong. A table that has
moved several times since the last filing is then written only once.
"""

import sqlite3

from .batch import Batch
from .checksums import encode, read_all
from .database import transaction
from .filing import file_batch

LONGEST = 250  # changes; filing that many takes about 10 ms, even if each is at another table


class Journal:
    """Each call is one transaction. If it raises sqlite3.Error, nothing has changed."""

    def __init__(self, db: sqlite3.Connection) -> None:
        """Files what the last server left."""
        self.db = db
        self._unfiled = read_all(db, "journal", Batch, "Entry {} of the journal")
        self._length = 0
        self.file()

    def commit(self, batch: Batch) -> None:
        # A match's end is filed at once, since the history is read from what is filed.
        if batch.adds_to_history or self._length + len(batch) > LONGEST:
            self.file(batch)
        else:
            self.db.execute("INSERT INTO journal VALUES (NULL, ?)", (encode(batch),))
            self._unfiled.append(batch)
            self._length += len(batch)

    def file(self, *newer: Batch) -> None:
        whole = Batch()
        for batch in (*self._unfiled, *newer):
            whole.absorb(batch)
        if whole:
            with transaction(self.db):
                file_batch(self.db, whole)
                self.db.execute("DELETE FROM journal")
        self._unfiled, self._length = [], 0

"""A batch: all the changes that go into one commit."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .documents import FinishedMatch, ServerState, StoredPlayer


class RecordedUpdate(NamedTuple):
    record: int
    number: int  # within the record, from 0
    update: bytes


@dataclass(slots=True)
class Batch:
    """None stands for a deletion. Tables and updates are packed already, since play goes on
    changing what they were made from while the batch is written."""

    server: ServerState | None = None
    players: dict[str, StoredPlayer | None] = field(default_factory=dict)
    tables: dict[int, bytes | None] = field(default_factory=dict)
    updates: list[RecordedUpdate] = field(default_factory=list)
    finished: list[FinishedMatch] = field(default_factory=list)
    abandoned: list[int] = field(default_factory=list)  # records of matches that will never end

    def __bool__(self) -> bool:
        return self != _EMPTY

    def absorb(self, later: "Batch") -> None:
        self.server = later.server or self.server
        self.players |= later.players
        self.tables |= later.tables
        self.updates += later.updates
        self.finished += later.finished
        self.abandoned += later.abandoned

    def trim(self, most_updates: int, most_matches: int) -> None:
        """Bounds its size by leaving gaps in records, oldest first. Each keeps its last update."""
        dropped = {match.record for match in self.finished[:-most_matches]}
        del self.finished[:-most_matches]
        if len(self.updates) > most_updates:
            last_ones = {each.record: each for each in self.updates if each.record not in dropped}
            self.updates = sorted({*last_ones.values(), *self.updates[-most_updates // 2 :]})


_EMPTY = Batch()

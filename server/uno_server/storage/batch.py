"""A batch: all the changes that go into one commit. It is stored as it is, in the journal."""

from msgspec import Struct

from .documents import FinishedMatch, Outcome, ServerState, StoredPlayer


class RecordedUpdate(Struct, frozen=True, order=True, gc=False):
    record: int
    number: int  # within the record, from 0
    entry: bytes


class Batch(Struct, omit_defaults=True):
    """None stands for a deletion. Tables and updates are packed already, since play goes on
    changing what they were made from while the batch is written."""

    server: ServerState | None = None
    players: dict[str, StoredPlayer | None] = {}
    tables: dict[int, bytes | None] = {}
    updates: list[RecordedUpdate] = []
    finished: list[FinishedMatch] = []
    outcomes: list[Outcome] = []
    abandoned: list[int] = []  # the records of matches that will never end

    def __len__(self) -> int:
        """How many players and tables it changes. Every other change comes with one of those."""
        return len(self.players) + len(self.tables)

    @property
    def adds_to_history(self) -> bool:
        return bool(self.finished or self.outcomes)

    def absorb(self, later: "Batch") -> None:
        self.server = later.server or self.server
        self.players |= later.players
        self.tables |= later.tables
        self.updates += later.updates
        self.finished += later.finished
        self.outcomes += later.outcomes
        self.abandoned += later.abandoned

    def trim(self, most_updates: int, most_matches: int) -> None:
        """Bounds its size by leaving gaps in records, oldest first. Each keeps its last update."""
        dropped = {match.record for match in self.finished[:-most_matches]}
        del self.finished[:-most_matches], self.outcomes[:-most_matches]
        if len(self.updates) > most_updates:
            last_ones = {each.record: each for each in self.updates if each.record not in dropped}
            self.updates = sorted({*last_ones.values(), *self.updates[-most_updates // 2 :]})

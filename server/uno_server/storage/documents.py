"""What is stored. These structs, the engine's `Match` and `steps.py` are the format.

A new field needs a default, and a place in `Step` if a move can change it. Any other change needs a
migration in `database.py`.
"""

from msgspec import Struct

from uno_engine.core.state import Match
from uno_protocol.game.rules import Clock, Rules
from uno_protocol.game.tables import MatchInfo


class StoredPlayer(Struct):
    name: str
    token_hash: bytes
    seen: float  # seconds since 1970


class Seat(Struct):
    name: str
    level: str | None = None  # a bot's; None for a person
    ready: bool = False
    away: bool = False
    timeouts: int = 0  # in a row


class Ballot(Struct):
    """An open accusation."""

    number: int
    accuser: int
    accused: int
    reason: str
    waiting: list[int]
    needed: int
    votes: int = 1


class GameState(Struct):
    match: Match
    banks_ms: list[int]
    paused: bool = False
    accusers: list[int] = []  # in this round
    ballot: Ballot | None = None


class TableState(Struct):
    id: int
    name: str
    owner: str
    rules: Rules
    clock: Clock
    seats: list[Seat] = []
    spectators: list[str] = []
    revision: int = 1
    seq: int = 0
    turn: int = 0
    accusations: int = 0
    takeover: bool = False
    game: GameState | None = None

    @property
    def paused(self) -> bool:
        return bool(self.game and self.game.paused)


class Finished(Struct):
    """A match to move into the history. Its id is given then."""

    table: int
    info: MatchInfo
    steps: list[bytes]  # its last ones, which keeps them apart from a rematch's


class Batch(Struct, omit_defaults=True):
    """The changes for one commit. None stands for a deletion."""

    tables: dict[int, bytes | None] = {}  # snapshots
    steps: dict[int, list[bytes]] = {}  # by table
    players: dict[str, StoredPlayer | None] = {}
    finished: list[Finished] = []
    last_table: int | None = None

    def __bool__(self) -> bool:
        return bool(self.steps or self.tables or self.players or self.finished)

    def absorb(self, later: "Batch") -> None:
        """Leaves `later` as it is."""
        self.tables |= later.tables
        self.players |= later.players
        for each in later.finished:
            steps = self.steps.pop(each.table, []) + each.steps
            self.finished.append(Finished(each.table, each.info, steps))
        for table, steps in later.steps.items():
            self.steps.setdefault(table, []).extend(steps)
        self.last_table = later.last_table or self.last_table

    def trim(self, most_steps: int, most_matches: int) -> None:
        """Bounds its size by leaving gaps in records, oldest first. Each keeps its last step."""
        del self.finished[:-most_matches]
        records = [*(each.steps for each in self.finished), *self.steps.values()]
        excess = sum(map(len, records)) - most_steps
        for steps in records:
            cut = max(min(excess, len(steps) - 1), 0)
            del steps[:cut]
            excess -= cut

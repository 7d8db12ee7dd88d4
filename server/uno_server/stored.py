"""What is stored. These structs and the engine's `Match` are the format: a new field needs a
default, and any other change needs a migration in `database.py`."""

from msgspec import Struct

from uno_engine.state import Match
from uno_protocol.rules import Clock, Rules
from uno_protocol.tables import MatchInfo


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


class Finished(Struct):
    """A match to move into the history. Its id is given then."""

    table: int
    last_seq: int
    info: MatchInfo


Step = tuple[int, int, bytes]  # of a live match's record: the table, the seq and the update


class Batch(Struct):
    """The changes for one commit. None stands for a deletion."""

    players: dict[str, StoredPlayer | None] = {}
    tables: dict[int, bytes | None] = {}
    steps: list[Step] = []
    finished: list[Finished] = []
    last_table: int | None = None

    def __bool__(self) -> bool:
        return bool(self.tables or self.players or self.steps or self.finished)

    def absorb(self, later: "Batch") -> None:
        self.players |= later.players
        self.tables |= later.tables
        self.steps += later.steps
        self.finished += later.finished
        self.last_table = later.last_table or self.last_table

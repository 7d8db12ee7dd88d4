"""What a table screen shows, whether it is live or a replay."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from uno_protocol import Clock, Rules, Update, View
from uno_protocol.game.tables import MatchInfo, SeatInfo
from uno_protocol.game.view import SHARED_PHASES
from uno_protocol.messages import Record

from ..presenter.narration import narrate

_REPLAY_CONTEXT = 40


class Line(NamedTuple):
    kind: Literal["event", "chat", "notice"]
    text: str


@dataclass
class Board:
    seats: list[SeatInfo]
    update: Update
    log: deque[Line]
    rules: Rules
    clock: Clock | None = None  # None in a replay
    received: float = 0
    stopped: bool = False

    @property
    def view(self) -> View:
        return self.update.view

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def time_left(self, now: float) -> tuple[float, float | None] | None:
        """Seconds of the turn, and of the waiting seat's bank if it has one."""
        if self.clock is None or self.update.remaining_ms is None:
            return None
        turn = self.update.remaining_ms / 1000 - (0 if self.stopped else now - self.received)
        if self.view.phase in SHARED_PHASES or not self.view.waiting:
            return max(turn, 0), None
        bank = self.update.banks_ms[self.view.waiting[0]] / 1000
        return max(turn, 0), max(bank + min(turn, 0), 0)


@dataclass
class Replay:
    match: MatchInfo
    updates: list[Update] = field(default_factory=list)
    complete: bool = False
    position: int = 0

    def add(self, record: Record) -> None:
        self.updates += record.updates
        self.complete = record.page + 1 >= record.pages

    def step(self, by: int) -> None:
        self.position = min(max(self.position + by, 0), len(self.updates) - 1)

    def step_round(self, by: int) -> None:
        wanted = self.updates[self.position].view.round + by
        firsts = (index for index, u in enumerate(self.updates) if u.view.round >= wanted)
        self.position = next(firsts, len(self.updates) - 1)

    def board(self) -> Board:
        names = self.match.names
        seats = [
            SeatInfo(n, bot, True, True, False)
            for n, bot in zip(names, self.match.bots, strict=True)
        ]
        recent = self.updates[max(self.position - _REPLAY_CONTEXT, 0) : self.position + 1]
        log = deque(Line("event", text) for u in recent for text in narrate(u.events, names))
        return Board(seats, self.updates[self.position], log, self.match.rules)

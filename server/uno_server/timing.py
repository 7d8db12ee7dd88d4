"""A match's times: when the open decision, the bots and a vote are due. They can stand still."""

import math

import trio

from uno_protocol.rules import Clock

from . import limits


class Timing:
    __slots__ = ("_clock", "_lost", "_stopped", "ballot_from", "bots_from", "opened")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        now = trio.current_time()
        self._stopped: float | None = now
        self.opened = self.bots_from = self.ballot_from = now
        self._lost: dict[int, float] = {}  # when each seat's connection was last lost

    @property
    def running(self) -> bool:
        return self._stopped is None

    def now(self) -> float:
        return trio.current_time() if self._stopped is None else self._stopped

    def stop(self) -> None:
        self._stopped = self.now()

    def start(self) -> None:
        """Goes on from where it stood."""
        gap = trio.current_time() - self.now()
        self.opened += gap
        self.bots_from += gap
        self.ballot_from += gap
        self._lost = {seat: when + gap for seat, when in self._lost.items()}
        self._stopped = None

    def afresh(self) -> None:
        self.opened = self.bots_from = self.ballot_from = self.now()

    def lose(self, seat: int) -> None:
        self._lost[seat] = self.now()

    def deadline(self, seat: int, bank_ms: int, *, connected: bool) -> float:
        if self._clock.turn_ms:
            return self.opened + (self._clock.turn_ms + bank_ms) / 1000
        if connected:
            return math.inf
        return max(self.opened, self._lost.get(seat, 0)) + limits.UNLIMITED_TURN_SECONDS

    def turn_left_ms(self) -> int | None:
        """Below zero while the bank is running; None without a limit."""
        if not self._clock.turn_ms:
            return None
        return self._clock.turn_ms - round((self.now() - self.opened) * 1000)

    def break_ends(self) -> float:
        return self.opened + self._clock.break_ms / 1000

    def bots_due(self, *, patient: bool) -> float:
        return self.bots_from + self._clock.bot_delay_ms * (2 if patient else 1) / 1000

    def ballot_ends(self) -> float:
        return self.ballot_from + limits.VOTE_SECONDS

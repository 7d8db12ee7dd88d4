"""A match's times: when the open decision, the bots and a vote are due. They can stand still."""

import math
from collections.abc import Collection

import trio

from uno_protocol.game.rules import Clock
from uno_protocol.game.view import SHARED_PHASES, View

from ...config import limits


class Clocks:
    def __init__(self, clock: Clock, played_ms: int) -> None:
        self._clock = clock
        now = trio.current_time()
        self._stopped: float | None = now
        self.opened = self.bots_from = self.ballot_from = self._afresh_at = now
        self._match_began = now - played_ms / 1000
        self._turn_ms = 0  # for the open decision; 0 if there is none, or no limit
        self._timed: list[int] = []  # the people whose time the open decision takes
        self._banked = False  # whether their banks follow the turn time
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
        self._afresh_at += gap
        self._match_began += gap
        self._lost = {seat: when + gap for seat, when in self._lost.items()}
        self._stopped = None

    def afresh(self) -> None:
        self.opened = self.bots_from = self.ballot_from = self._afresh_at = self.now()

    def lose(self, seat: int) -> None:
        self._lost[seat] = self.now()

    def open(self, view: View, bots: Collection[int], now: float) -> int | None:
        """Starts the time for this view's decision, and says how long it is."""
        self.opened = self.bots_from = now
        self._timed = list(set(view.waiting).difference(bots)) if bots else view.waiting
        self._banked = view.phase not in SHARED_PHASES
        self._turn_ms = self._clock.turn_ms if view.waiting else 0
        return self._turn_ms or None

    def hand_over(self, seat: int) -> None:
        """From a bot to the person who is now to decide, and who is not charged for its wait."""
        if self._timed != [seat]:
            self._timed, self.opened = [seat], self.now()

    def read(self, banks_ms: list[int], now: float) -> tuple[int | None, list[int]]:
        """What is left of the turn time, if it has a limit, and of these banks."""
        if not self._turn_ms:
            return None, banks_ms
        left = self._turn_ms - round((now - self.opened) * 1000)
        if left >= 0:
            return left, banks_ms
        banks_ms = list(banks_ms)
        for seat in self._timed if self._banked else ():
            banks_ms[seat] = max(banks_ms[seat] + left, 0)
        return 0, banks_ms

    def deadline(self, bank_ms: int) -> float:
        return self.opened + (self._turn_ms + (bank_ms if self._banked else 0)) / 1000

    def deadline_if_lost(self, seat: int) -> float:
        """Where the clock has no limit."""
        return max(self.opened, self._lost.get(seat, 0)) + limits.UNLIMITED_TURN_SECONDS

    def grace_ends(self, seat: int) -> float:
        """For a seat that is disconnected."""
        lost = max(self._afresh_at, self._lost.get(seat, -math.inf))
        return lost + self._clock.grace_ms / 1000

    def played_ms(self, now: float) -> int:
        return round((now - self._match_began) * 1000)

    def match_ends(self) -> float:
        return self._match_began + (self._clock.match_ms / 1000 or math.inf)

    def match_left_ms(self, now: float) -> int | None:
        return max(self._clock.match_ms - self.played_ms(now), 0) if self._clock.match_ms else None

    def break_ends(self) -> float:
        return self.opened + self._clock.break_ms / 1000

    def bots_due(self, delays: int) -> float:
        return self.bots_from + self._clock.bot_delay_ms * delays / 1000

    def ballot_ends(self) -> float:
        return self.ballot_from + limits.VOTE_SECONDS

    def ballot_left_ms(self) -> int:
        return max(round((self.ballot_ends() - self.now()) * 1000), 0)

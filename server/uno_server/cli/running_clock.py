"""A clock that stands still while the process does, as under a closed lid."""

import time
from collections.abc import Callable

import trio

# The event loop looks at the clock at least this often, so a much longer gap was not spent running.
_WAKE_SECONDS = 0.5
_GAP_SECONDS = 1.5


class RunningClock(trio.abc.Clock):
    """Every deadline in the server goes by it, so time in which it was frozen is charged to
    nobody: not to a turn, a vote, a seat that is held, or a client that owes its `hello`."""

    def __init__(self, read: Callable[[], float] = time.perf_counter) -> None:
        self._read = read
        self._last_read = self._origin = read()

    def start_clock(self) -> None:
        pass

    def current_time(self) -> float:
        now = self._read()
        if now - self._last_read > _GAP_SECONDS:
            self._origin += now - self._last_read
        self._last_read = now
        return now - self._origin

    def deadline_to_sleep_time(self, deadline: float) -> float:
        return min(deadline - self.current_time(), _WAKE_SECONDS)

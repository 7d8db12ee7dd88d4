"""A deadline that can be moved, with one task behind it."""

import logging
import math
from collections.abc import Callable

import trio

log = logging.getLogger(__name__)


class Alarm:
    """Calls `ring` once the time last set has come. Moving it wakes no task."""

    __slots__ = ("_closed", "_ring", "_scope")

    def __init__(self, nursery: trio.Nursery, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._scope = trio.CancelScope()
        self._closed = False
        nursery.start_soon(self._run)

    def set(self, when: float) -> None:
        """`ring` may still come early, if the old time had just passed. It must check and reset."""
        if when != self._scope.deadline:
            self._scope.deadline = when

    @property
    def is_set(self) -> bool:
        return self._scope.deadline != math.inf

    def close(self) -> None:
        self._closed = True
        self._scope.cancel()

    async def _run(self) -> None:
        while not self._closed:
            with self._scope:
                await trio.sleep_forever()
            self._scope = trio.CancelScope()
            if not self._closed:
                try:
                    self._ring()
                except Exception:
                    log.exception("A fault in a timed job.")

"""A start that waits for those who have not agreed."""

import math

import trio

from uno_protocol.messages import Notice

from ..config import limits


class PendingStart:
    """It is not stored, so a restart calls it off."""

    def __init__(self) -> None:
        self.deadline = trio.current_time() + limits.AGREE_SECONDS
        self.askers: set[str] = set()  # it stands while one of them is at the table

    def left_ms(self) -> int:
        return max(round((self.deadline - trio.current_time()) * 1000), 0)

    def warning(self) -> Notice:
        seconds = math.ceil(self.left_ms() / 1000)
        words = f"The match starts within {seconds} s. Agree now, or it starts without you."
        return Notice("agree_now", words)

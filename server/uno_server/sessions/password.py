"""The server's password, with wrong guesses slowed down."""

import hmac
import logging
from dataclasses import dataclass, field

import trio

from uno_protocol.base.errors import UnoError

from ..config import limits
from ..tables.players import digest

log = logging.getLogger(__name__)

_FIRST_DELAY = 0.5
_LONGEST_DELAY = 4
_FORGIVEN_AFTER = 60


def matches(guess: str, secret: str) -> bool:
    # Hashing first hides the secret's length as well.
    return hmac.compare_digest(digest(guess), digest(secret))


@dataclass
class _Guesser:
    line: trio.StrictFIFOLock = field(default_factory=trio.StrictFIFOLock)
    delay: float = 0
    last_guess: float = 0


class Gate:
    """Checks one guess at a time per address, so that more connections don't guess faster."""

    def __init__(self, password: str | None) -> None:
        self._password = password
        self._guessers: dict[str, _Guesser] = {}

    async def check(self, address: str, guess: str | None) -> None:
        if not self._password:
            return
        if not guess:
            raise UnoError("bad_password", "This server needs a password. Ask the host for it.")
        now = trio.current_time()
        self._guessers = {
            each: guesser
            for each, guesser in self._guessers.items()
            if guesser.line.locked() or now < guesser.last_guess + _FORGIVEN_AFTER
        }
        guesser = self._guessers.setdefault(address, _Guesser())
        if guesser.delay and guesser.line.statistics().tasks_waiting >= limits.PASSWORD_QUEUE:
            message = "Too many wrong passwords have come from your address. Try again shortly."
            raise UnoError("rate_limited", message, retry_ms=_LONGEST_DELAY * 1000)
        async with guesser.line:
            if matches(guess, self._password):
                return
            guesser.delay = min(2 * guesser.delay or _FIRST_DELAY, _LONGEST_DELAY)
            guesser.last_guess = trio.current_time()
            log.warning("Someone at %s gave a wrong password.", address)
            await trio.sleep(guesser.delay)
        raise UnoError("bad_password", "That password is wrong. Ask the host for it.")

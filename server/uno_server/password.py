"""The server's password, with wrong guesses slowed down."""

import hmac
import logging

import trio

from uno_protocol.errors import UnoError

from .players import digest

log = logging.getLogger(__name__)

_FIRST_DELAY = 0.5
_LONGEST_DELAY = 4
_FORGIVEN_AFTER = 60


def matches(guess: str, secret: str) -> bool:
    # Hashing first hides the secret's length as well.
    return hmac.compare_digest(digest(guess), digest(secret))


class Gate:
    """Checks one guess at a time per address, so that more connections don't guess faster."""

    def __init__(self, password: str | None) -> None:
        self._password = password
        self._barred: dict[str, tuple[float, float]] = {}  # until when, and for how long

    async def check(self, address: str, guess: str | None) -> None:
        if not self._password:
            return
        if not guess:
            raise UnoError("bad_password", "This server needs a password. Ask the host for it.")
        while trio.current_time() < (until := self._barred.get(address, (0, 0))[0]):
            await trio.sleep_until(until)
        if matches(guess, self._password):
            return
        now = trio.current_time()
        self._barred = {a: bar for a, bar in self._barred.items() if now < bar[0] + _FORGIVEN_AFTER}
        delay = min(2 * self._barred.get(address, (0, 0))[1] or _FIRST_DELAY, _LONGEST_DELAY)
        self._barred[address] = now + delay, delay
        log.warning("Someone at %s gave a wrong password.", address)
        await trio.sleep(delay)
        raise UnoError("bad_password", "That password is wrong. Ask the host for it.")

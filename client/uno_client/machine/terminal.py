"""What the terminal can do, and the signals that end the client."""

import locale
import os
import signal
import sys
from collections.abc import Awaitable, Callable

import trio

from ..library.exception_groups import plain_errors


def is_interactive() -> bool:
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return sys.stdin.isatty() and sys.stdout.isatty() and not dumb


def has_unicode() -> bool:
    if sys.platform == "win32":
        return True
    # In the C locale Python turns to UTF-8 by itself, which says nothing of the terminal.
    coerced = os.environ.get("LC_CTYPE") == "C.UTF-8" and sys.flags.utf8_mode
    if coerced and not os.environ.get("LC_ALL"):
        return "utf" in os.environ.get("LANG", "").lower()
    return "utf" in locale.getencoding().lower()


async def until_signal(main: Callable[[], Awaitable[str | None]]) -> str | None:
    """Runs `main`, but unwinds it on SIGTERM or SIGHUP, so that the terminal is restored."""
    names = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

    async def watch() -> None:
        async for number in signals:
            raise SystemExit(128 + number)

    with trio.open_signal_receiver(*names) as signals, plain_errors():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(watch)
            words = await main()
            nursery.cancel_scope.cancel()
    return words

"""Telling the player of a link that has gone quiet, long before the connection gives it up."""

from collections.abc import Callable
from contextlib import suppress

import trio

from uno_protocol import UnoError
from uno_protocol.requests import Ping

from ..library.connection import Connection
from ..model.session import Session

_SECONDS = 2  # between pings, and for an answer before the player is told


async def watch_link(connection: Connection, session: Session, refresh: Callable[[], None]) -> None:
    async def complain() -> None:
        await trio.sleep(_SECONDS)
        session.is_quiet = True
        refresh()

    while True:
        await trio.sleep(_SECONDS)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(complain)
            with suppress(ConnectionError, UnoError):
                await connection.request(Ping())
            nursery.cancel_scope.cancel()
        if session.is_quiet:
            session.is_quiet = False
            refresh()

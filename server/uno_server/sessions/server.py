"""The server: its parts put together, and the comings and goings of connections."""

import ipaddress
import logging
import math
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import trio

from uno_protocol import UnoError
from uno_protocol.messages import Info, Notice
from uno_protocol.requests import VERSIONS

from ..config import limits
from ..config.settings import Settings
from ..net.connection import Connection
from ..net.link import Link
from ..outbox import Post
from ..storage.database import damaged
from ..storage.store import Store
from ..tables.alarm import Alarm
from ..tables.lobby import Lobby
from ..tables.players import Player, Players
from .password import Gate
from .session import Conversation

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 600
_FAREWELL_SECONDS = 2


@asynccontextmanager
async def open_server(
    settings: Settings,
    store: Store,
    *,
    wall: Callable[[], float] = time.time,
    new_seed: Callable[[], bytes] = lambda: secrets.token_bytes(32),
) -> AsyncIterator["Server"]:
    """A running server to hand links to. Leaving the block stores and sends what is left."""
    async with trio.open_nursery() as nursery:
        server = Server(settings, store, nursery, wall, new_seed)
        nursery.start_soon(server.post.run)
        yield server
        server.announce(Notice("stopping", "The server is stopping."))
        server.post.close()
        await server.post.closed.wait()
        nursery.cancel_scope.cancel()


class Server:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        nursery: trio.Nursery,
        wall: Callable[[], float],
        new_seed: Callable[[], bytes],
    ) -> None:
        self.settings = settings
        self.store = store
        self.addresses: list[str] = []  # for other machines
        self.stopping = trio.Event()
        self.gate = Gate(settings.password)
        self._nursery = nursery
        self._present: dict[Player, Conversation] = {}
        self._connections: Counter[str] = Counter()
        self._numbered = 0
        self._quiet_until = -math.inf
        self.id, last_table, players, tables = store.load()
        self.post = Post(store, self.announce, trace=settings.trace)
        self.players = Players(players, self.post, wall)
        most = max(limits.MIN_TABLES, settings.max_connections)
        self.lobby = Lobby(
            nursery, self.post, most_tables=most, last_id=last_table, wall=wall, new_seed=new_seed
        )
        try:
            for state in tables:
                self.lobby.restore(state, self.players)
        except (ValueError, LookupError) as error:
            raise damaged(store.path, error) from None
        if tables:
            log.info("Tables restored: %d.", len(tables))
        self._idle = Alarm(nursery, self._stop_if_unused)
        self._note_idle()
        self._sweeper = Alarm(nursery, self._sweep)
        # Not at once: after a long stop, people get their chance to come back first.
        self._sweeper.set(trio.current_time() + _SWEEP_SECONDS)

    def info(self) -> Info:
        places = [(player, player.table) for player in self._present if player.table]
        return Info(
            server_id=self.id,
            name=self.settings.name,
            versions=list(VERSIONS),
            needs_password=bool(self.settings.password),
            players=len(self._present),
            addresses=self.addresses,
            seated=sum(table.seat_of(player) is not None for player, table in places),
            matches=len({table for _, table in places if table.game}),
            host=self.settings.hosted_by or None,
        )

    def announce(self, notice: Notice) -> None:
        for conversation in self._present.values():
            self.post.send(conversation.connection, notice)

    def stop(self) -> None:
        self.stopping.set()

    def serve(self, link: Link, address: str) -> None:
        """Takes over a new connection, from this IP address."""
        self._nursery.start_soon(self._serve, link, address)

    async def _serve(self, link: Link, address: str) -> None:
        self._numbered += 1
        conversation = Conversation(self, Connection(link, address, self._numbered, self._nursery))
        try:
            if refusal := self._refusal(address):
                self.warn_full(refusal)
                conversation.refuse(UnoError("server_full", refusal))
            else:
                await self._converse(conversation)
            with trio.move_on_after(_FAREWELL_SECONDS):
                while self.post.waiting_for(conversation.connection):
                    await self.post.wait_for_delivery()
                await conversation.connection.finish()
        except Exception:
            log.exception("A fault on the connection from %s.", address)
        finally:
            link.close()

    async def _converse(self, conversation: Conversation) -> None:
        address = conversation.connection.address
        self._connections[address] += 1
        try:
            await conversation.run()
        except Exception:
            log.exception("A fault on the connection from %s.", address)
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]
        self._detach(conversation)

    def _refusal(self, address: str) -> str | None:
        if self._connections.total() >= (most := self.settings.max_connections):
            return f"The server is at its limit of {most} connections. Try again later."
        most = limits.CONNECTIONS_PER_ADDRESS
        if self._connections[address] >= most and not ipaddress.ip_address(address).is_loopback:
            return f"{address} is at its limit of {most} connections. Close some of them."
        return None

    def warn_full(self, why: str) -> None:
        """Once a minute at most, since a client in a loop would fill the log."""
        if trio.current_time() >= self._quiet_until:
            self._quiet_until = trio.current_time() + 60
            log.warning("Turning connections away. %s", why)

    def attach(self, conversation: Conversation, player: Player) -> None:
        connection, table = conversation.connection, player.table
        if older := self._present.get(player):
            older.refuse(UnoError("replaced", f"{player.name} has connected from somewhere else."))
            older.player = None
        self._present[player] = conversation
        conversation.player, player.connection = player, connection
        self.players.touch(player)
        log.info("%s connected from %s.", player.name, connection.address)
        if table:
            table.arrived(player)
        if self.post.warning:
            self.post.send(connection, self.post.warning)

    def _detach(self, conversation: Conversation) -> None:
        self.lobby.watch(conversation.connection, on=False)
        if player := conversation.player:
            del self._present[player]
            conversation.player = player.connection = None
            self.players.touch(player)
            log.info("%s disconnected.", player.name)
            if player.table:
                player.table.disconnected(player)
            self._note_idle()

    def _note_idle(self) -> None:
        if self.settings.exit_when_idle and not self._present:
            self._idle.set(trio.current_time() + self.settings.exit_when_idle)

    def _stop_if_unused(self) -> None:
        if not self._present:
            log.info("Nobody has used the server for %g s.", self.settings.exit_when_idle)
            self.stop()

    def _sweep(self) -> None:
        self._sweeper.set(trio.current_time() + _SWEEP_SECONDS)
        for player in self._present:
            self.players.touch(player)  # so that a crash does not make them look long gone
        self.lobby.expire()
        self.players.expire()

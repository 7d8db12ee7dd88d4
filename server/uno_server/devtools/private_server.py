"""A server for outside clients to be tried on, with one open table."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing

import trio

from uno_protocol import Clock, Rules
from uno_protocol.game.rules import DAY_MS

from ..config.settings import Settings
from ..net.link import Link
from ..net.sockets import accept_forever, listen
from ..sessions.server import Server, open_server
from ..storage import database
from ..storage.store import Store
from ..tables import seating, setup
from .client_process import Failed, Guest
from .proxy import Tap

START_SECONDS = 10


class Stage:
    """Its clock has no limit, and its bots move only when they are told to."""

    def __init__(self, server: Server, nursery: trio.Nursery, rules: Rules) -> None:
        self.server = server
        self._nursery = nursery
        self._woken = trio.Event()
        owner, _ = server.players.register("Referee")
        clock = Clock(turn_ms=0, bank_ms=0, bot_delay_ms=DAY_MS, break_ms=0)
        self.table = server.lobby.create(owner, None, rules, clock)
        seating.join(self.table, owner, spectate=True)

    def wake(self) -> None:
        self._woken.set()

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Checks again whenever a frame passes or a process ends. False if time runs out."""
        with trio.move_on_after(seconds):
            while not condition():
                self._woken = trio.Event()
                await self._woken.wait()
            return True
        return False

    async def seat(self, guest: Guest, seconds: float) -> None:
        """Starts a client, and waits for it to sit down and agree. Raises Failed."""

        def serve(link: Link, address: str) -> None:
            guest.taps.append(Tap(link, guest, self._nursery))
            self.server.serve(guest.taps[-1], address)

        def has_agreed() -> bool:
            guest.raise_fault()
            return guest.seat is not None and self.table.state.seats[guest.seat].ready

        guest.stage = self
        [listener] = listen("127.0.0.1", 0)
        self._nursery.start_soon(accept_forever, listener, serve, self.server.warn_full)
        self._nursery.start_soon(guest.run, f"127.0.0.1:{listener.getsockname()[1]}")
        if not await self.until(has_agreed, seconds):
            step = "send ready" if guest.seat is not None else "join the open table"
            step = step if guest.player else "say hello" if guest.taps else "connect"
            raise Failed(f"It did not {step} within {seconds:g} s.")

    def start(self) -> None:
        setup.start(self.table, self.table.people[self.table.state.owner], None)


@asynccontextmanager
async def open_stage(rules: Rules, seed: bytes) -> AsyncIterator[Stage]:
    with closing(Store(database.in_memory())) as store:
        async with (
            open_server(Settings(), store, new_seed=lambda: seed) as server,
            trio.open_nursery() as nursery,
        ):
            yield Stage(server, nursery, rules)
            nursery.cancel_scope.cancel()

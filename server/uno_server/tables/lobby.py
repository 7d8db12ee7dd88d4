"""The lobby: letting players in, and opening, finding and expiring tables."""

import logging
from collections.abc import Callable

import trio
from msgspec.structs import replace

from uno_protocol import Clock, Rules, UnoError
from uno_protocol.base.text import MAX_NAME, check_text
from uno_protocol.game.rules import MAX_SEATS

from ..config import limits
from ..outbox import Outbox, Turn
from ..storage.documents import TableState
from ..storage.store import Loaded
from .actions import presence
from .actions.on_alarm import on_alarm
from .listing import Listing
from .players import Player, Players
from .table import Table, TableServices

log = logging.getLogger(__name__)


class Lobby:
    def __init__(
        self,
        nursery: trio.Nursery,
        outbox: Outbox,
        loaded: Loaded,
        *,
        most_tables: int,
        wall: Callable[[], float],
        new_seed: Callable[[], bytes],
    ) -> None:
        self.turn = Turn()  # the lobby has the same share of the server as one table
        self.players = Players(loaded.players, outbox, wall)
        self.listing = Listing(nursery, outbox)
        self.tables: dict[int, Table] = {}
        self.wall = wall
        self._server = loaded.server
        self._most_tables = most_tables
        self._services = TableServices(
            nursery, outbox, wall, new_seed, self._new_record, self._on_change, on_alarm
        )
        # If the journal's entry of someone's leaving was set aside, two tables have their name.
        newest_table = {name: state.id for state in loaded.tables for name in state.people}
        for state in loaded.tables:
            self._restore(state, newest_table)

    def _restore(self, state: TableState, newest_table: dict[str, int]) -> None:
        # The journal's entry that counted this table, or its match, may have been set aside.
        self._server.last_table = max(self._server.last_table, state.id)
        self._server.last_record = max(
            self._server.last_record, state.live.record if state.live else 0
        )
        table, lost = Table(self._services, state), []
        for name in state.people:
            player = self.players.named(name)  # None if they were damaged, and set aside
            if player is None or newest_table[name] != state.id:
                player = Player(name, token_hash=b"", seen=0, program=False)  # only here to leave
                lost.append(player)
            table.people[name], player.table_id = player, state.id
        if state.live:
            table.take_up(state.live)
        table.hold_places(limits.RESTART_GRACE_SECONDS)
        table.set_alarm()
        self._on_change(table)
        for player in lost:
            presence.leave(table, player)

    def register(self, name: str, *, program: bool = False) -> tuple[Player, str]:
        """A new player and their token. Whoever had the name before, and left it free, is gone."""
        check_text("name", name, MAX_NAME)
        namesakes = self.players.namesakes(name)
        for old in namesakes:
            table = self.table_of(old)
            if old.connection or (table and table.seat_of(old) is not None):
                raise UnoError(
                    "name_taken", f"Someone here is called {old.name}. Pick another name."
                )
        for old in namesakes:
            if table := self.table_of(old):
                presence.leave(table, old)
            self.players.forget(old)
        return self.players.add(" ".join(name.split()), program=program)

    def table_of(self, player: Player) -> Table | None:
        return self.tables[player.table_id] if player.table_id else None

    def find(self, table_id: int) -> Table:
        if table := self.tables.get(table_id):
            return table
        raise UnoError("no_such_table", f"There is no table {table_id}. It may have closed.")

    def create(
        self,
        owner: Player,
        rules: Rules,
        clock: Clock,
        name: str | None = None,
        most_seats: int | None = None,
        passcode: str | None = None,
    ) -> Table:
        """It is listed once its owner has joined it."""
        if len(self.tables) >= self._most_tables:
            self._make_room()
        self._server.last_table += 1
        self._save_numbers()
        name = " ".join(name.split()) if name else f"{owner.name}'s table"
        state = TableState(
            self._server.last_table,
            name,
            owner.name,
            rules,
            clock,
            most_seats=most_seats or MAX_SEATS,
            passcode=passcode or None,
        )
        log.info("%s opened table %d, %s.", owner.name, state.id, name)
        return Table(self._services, state)

    def _new_record(self) -> int:
        self._server.last_record += 1
        self._save_numbers()
        return self._server.last_record

    def _save_numbers(self) -> None:
        self._services.outbox.changes().server = replace(self._server)

    def _on_change(self, table: Table) -> None:
        if table.people:
            self.tables[table.state.id] = table
        else:
            self.tables.pop(table.state.id, None)
        self.listing.update(table)

    def expire(self) -> None:
        for table in list(self.tables.values()):
            if self._abandoned_for(table) > limits.ABANDONED_SECONDS:
                presence.close(table)
        self.players.expire()

    def _make_room(self) -> None:
        """Closes the least of the matches that one person left behind, as a crashing bot does.
        If that one is too fresh, it is worth waiting for: a longer match is more likely missed."""
        lone = [t for t in self.tables.values() if len(t.people) == 1 and not t.attended]
        least = min(lone, key=lambda t: (t.state.seq, -self._abandoned_for(t)), default=None)
        if least is None or self._abandoned_for(least) < limits.CROWDED_ABANDONED_SECONDS:
            message = (
                f"This server is at its limit of {self._most_tables} tables. Join one of them."
            )
            raise UnoError("too_many_tables", message)
        presence.close(least)

    def _abandoned_for(self, table: Table) -> float:
        if table.attended:
            return 0
        return self.wall() - max(player.seen for player in table.people.values())

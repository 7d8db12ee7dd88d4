"""The server's tables: opening, finding, listing and expiring them."""

import logging
from collections.abc import Callable
from itertools import chain, islice

import trio
from msgspec.structs import replace

from uno_protocol import Clock, Rules, UnoError
from uno_protocol.messages import Tables
from uno_protocol.wire.codec import encode
from uno_protocol.wire.frames import MAX_SERVER_FRAME

from ..config import limits
from ..net.connection import Connection
from ..outbox import Post
from ..storage.documents import TableState
from .alarm import Alarm
from .players import Player, Players
from .table import Table

log = logging.getLogger(__name__)

_PUSH_SECONDS = 0.5


class Lobby:
    def __init__(
        self,
        nursery: trio.Nursery,
        post: Post,
        *,
        most_tables: int,
        last_id: int,
        wall: Callable[[], float],
        new_seed: Callable[[], bytes],
    ) -> None:
        self.nursery, self.post, self.wall, self.new_seed = nursery, post, wall, new_seed
        self._most_tables = most_tables
        self._last_id = last_id
        # Filed apart, so that a page costs the same however many tables there are.
        self._open: dict[int, Table] = {}
        self._playing: dict[int, Table] = {}
        self._watchers: dict[Connection, bytes] = {}  # each with the last page pushed to it
        self._push = Alarm(nursery, self._tell_watchers)

    def tables(self) -> list[Table]:
        return [*self._open.values(), *self._playing.values()]

    def restore(self, state: TableState, players: Players) -> None:
        names = [seat.name for seat in state.seats if seat.level is None] + state.spectators
        people = [player for name in names if (player := players.named(name))]
        if not people or len(people) < len(names):
            raise ValueError(f"table {state.id} has lost its people")
        self.refile(Table(self, state, people))

    def create(self, owner: Player, name: str | None, rules: Rules, clock: Clock) -> Table:
        if len(self._open) + len(self._playing) >= self._most_tables:
            self._make_room()
        self._last_id = self.post.changes().last_table = self._last_id + 1
        name = " ".join(name.split()) if name else f"{owner.name}'s table"
        log.info("%s opened table %d, %s.", owner.name, self._last_id, name)
        return Table(self, TableState(self._last_id, name, owner.name, rules, clock), [])

    def find(self, table_id: int) -> Table:
        if table := self._open.get(table_id) or self._playing.get(table_id):
            return table
        raise UnoError("no_such_table", f"There is no table {table_id}. It may have closed.")

    def refile(self, table: Table) -> None:
        here, other = (self._playing, self._open) if table.game else (self._open, self._playing)
        other.pop(table.state.id, None)
        here[table.state.id] = table
        self._changed()

    def forget(self, table: Table) -> None:
        self._open.pop(table.state.id, None)
        self._playing.pop(table.state.id, None)
        self.post.changes().tables[table.state.id] = None
        self._changed()

    def page(self, offset: int, re: int | None = None) -> bytes:
        total = len(self._open) + len(self._playing)
        tables = chain(reversed(self._open.values()), reversed(self._playing.values()))
        start = min(offset, total)
        infos = [table.info() for table in islice(tables, start, start + limits.TABLES_PER_PAGE)]
        page = Tables(infos, total, re=re)
        while len(frame := encode(page)) > MAX_SERVER_FRAME:
            page = replace(page, tables=page.tables[: len(page.tables) // 2])
        return frame

    def watch(self, connection: Connection, *, on: bool) -> None:
        if on:
            self._watchers[connection] = b""
        else:
            self._watchers.pop(connection, None)

    def _changed(self) -> None:
        if self._watchers:
            self._push.set_by(trio.current_time() + _PUSH_SECONDS)

    def _tell_watchers(self) -> None:
        frame = self.page(0)
        behind = [connection for connection, last in self._watchers.items() if last != frame]
        # While the disk is slow, pages must not pile up: whoever waits for one gets the next later.
        ready = {each: frame for each in behind if self.post.waiting_for(each) < len(frame)}
        self._watchers |= ready
        self.post.send_frames(ready)
        if len(ready) < len(behind):
            self._changed()

    def expire(self) -> None:
        for table in self.tables():
            if self._abandoned_for(table) > limits.ABANDONED_SECONDS:
                table.close()

    def _make_room(self) -> None:
        """Closes the least of the matches that one person left behind, as a crashing bot does.
        If that one is too fresh, it is worth waiting for: a longer match is more likely missed."""
        lone = [table for table in self.tables() if len(table.people) == 1 and not table.attended]
        least = min(lone, key=lambda t: (t.state.seq, -self._abandoned_for(t)), default=None)
        if least is None or self._abandoned_for(least) < limits.CROWDED_ABANDONED_SECONDS:
            message = (
                f"This server is at its limit of {self._most_tables} tables. Join one of them."
            )
            raise UnoError("too_many_tables", message)
        least.close()

    def _abandoned_for(self, table: Table) -> float:
        return 0 if table.attended else self.wall() - max(p.seen for p in table.people.values())

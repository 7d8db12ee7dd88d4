"""Who is making a request, and the checks on who may."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from uno_protocol import UnoError
from uno_protocol.base.errors import not_allowed
from uno_protocol.messages import Info

from ..config.settings import Settings
from ..net.connection import Connection
from ..outbox import Outbox
from ..storage.store import Store
from ..tables.lobby import Lobby
from ..tables.players import Player
from ..tables.table import Table
from .online import Online
from .password import Gate


class Services(NamedTuple):
    """What every session is given by its server."""

    settings: Settings
    store: Store
    outbox: Outbox
    lobby: Lobby
    online: Online
    gate: Gate
    info: Callable[[], Info]
    stop: Callable[[], None]


@dataclass(slots=True)
class Caller:
    services: Services
    connection: Connection
    player: Player | None = None  # from `hello` on

    @property
    def table(self) -> Table | None:
        return self.services.lobby.table_of(self.player) if self.player else None


class Known(Struct):
    services: Services
    connection: Connection
    player: Player


class AtTable(Struct):
    table: Table
    player: Player


class Seated(Struct):
    table: Table
    seat: int


# Each check raises a refusal, or else gives a handler what it has made sure of.


def anyone(caller: Caller) -> Caller:
    return caller


def known(caller: Caller) -> Known:
    return Known(caller.services, caller.connection, _player(caller))


def at_table(caller: Caller) -> AtTable:
    return AtTable(_table(caller), _player(caller))


def seated(caller: Caller) -> Seated:
    table = _table(caller)
    if (seat := table.audience[caller.connection]) is None:
        raise not_allowed("Spectators can only watch and chat.")
    return Seated(table, seat)


def owner(caller: Caller) -> Table:
    table = _table(caller)
    if _player(caller).name != table.state.owner:
        raise not_allowed(f"Only the table's owner, {table.state.owner}, can do that.")
    return table


def owner_or_seated(caller: Caller) -> AtTable:
    here = at_table(caller)
    if here.player.name != here.table.state.owner:
        seated(caller)
    return here


def owner_or_stand_in(caller: Caller) -> Table:
    """While the owner is disconnected, anyone seated stands in."""
    table = _table(caller)
    return owner(caller) if table.people[table.state.owner].connection else seated(caller).table


def _player(caller: Caller) -> Player:
    if caller.player is None:
        raise UnoError("hello_required", "Send hello first, with versions and a name.")
    return caller.player


def _table(caller: Caller) -> Table:
    if table := caller.services.lobby.table_of(_player(caller)):
        return table
    raise not_allowed("You are not at a table. Create or join one first.")

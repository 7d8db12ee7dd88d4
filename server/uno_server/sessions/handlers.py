"""The handlers of requests that need no table. One that gives None is answered with `ok`."""

from uno_protocol import messages as m
from uno_protocol import requests as r
from uno_protocol.base.errors import not_allowed
from uno_protocol.game.descriptions import DESCRIBE

from ..storage import history
from ..tables import dialects, seating
from . import password
from .caller import Caller, Known

_AT_A_TABLE = "You are at a table already. Leave it first."


async def hello(caller: Caller, request: r.Hello) -> m.Welcome:
    """The session connects the player once this reply is on its way: no push may come before it."""
    if caller.player:
        raise not_allowed("This connection has said hello already.")
    lobby = caller.services.lobby
    await caller.services.gate.check(caller.connection.address, request.password)
    player = lobby.players.with_token(request.token) if request.token else None
    resumed, token = player is not None, request.token or ""
    if player is None:
        player, token = lobby.register(request.name, program=request.program)
    caller.player, caller.connection.describes = player, DESCRIBE in request.features
    version = max(set(request.versions) & set(r.VERSIONS))
    return m.Welcome(version, player.name, token, resumed, player.table_id)


def stop_server(caller: Caller, request: r.StopServer) -> None:
    key = caller.services.settings.stop_key
    if not (key and password.matches(request.key, key)):
        raise not_allowed("That is not this server's stop key.")
    caller.services.stop()


def list_tables(who: Known, request: r.ListTables) -> m.Tables:
    listing = who.services.lobby.listing
    listing.watch(who.connection, on=request.watch and not who.player.table_id)
    return listing.page(who.connection, request.offset)


def create_table(who: Known, request: r.CreateTable) -> None:
    if who.player.table_id:
        raise not_allowed(_AT_A_TABLE)
    settings, lobby = who.services.settings, who.services.lobby
    rules, clock = request.rules or settings.rules, request.clock or settings.clock
    table = lobby.create(who.player, request.name, rules, clock)
    seating.join(table, who.player, spectate=request.spectate)
    lobby.listing.watch(who.connection, on=False)


def join_table(who: Known, request: r.JoinTable) -> None:
    lobby = who.services.lobby
    if here := lobby.table_of(who.player):
        is_spectator_here = here.state.id == request.table and here.seat_of(who.player) is None
        if request.spectate or not is_spectator_here:
            raise not_allowed(_AT_A_TABLE)
    seating.join(lobby.find(request.table), who.player, spectate=request.spectate)
    lobby.listing.watch(who.connection, on=False)


async def list_matches(who: Known, request: r.ListMatches) -> m.Matches:
    matches = await who.services.store.run(lambda db: history.list_matches(db, request.before))
    return dialects.matches(matches, describes=who.connection.describes)


async def get_match(who: Known, request: r.GetMatch) -> m.Record:
    store = who.services.store
    record = await store.run(lambda db: history.get_match(db, request.match, request.page))
    return dialects.record(record, describes=who.connection.describes)


async def get_leaderboard(who: Known, request: r.GetLeaderboard) -> m.Leaderboard:
    return await who.services.store.run(history.get_leaderboard)

"""Requests to the lobby: going to a table, and looking up the history."""

from uno_protocol import requests as r
from uno_protocol.base.errors import not_allowed
from uno_protocol.messages import Message

from ..config.settings import Settings
from ..storage import history
from ..storage.store import Store
from ..tables import seating
from ..tables.lobby import Lobby
from ..tables.players import Player


def go_to_table(
    lobby: Lobby, settings: Settings, player: Player, request: r.CreateTable | r.JoinTable
) -> None:
    if (here := player.table) and not (
        isinstance(request, r.JoinTable)
        and request.table == here.state.id
        and not request.spectate
        and here.seat_of(player) is None
    ):
        raise not_allowed("You are at a table already. Leave it first.")
    if isinstance(request, r.JoinTable):
        table = lobby.find(request.table)
    else:
        rules, clock = request.rules or settings.rules, request.clock or settings.clock
        table = lobby.create(player, request.name, rules, clock)
    seating.join(table, player, spectate=request.spectate)


async def look_up(store: Store, request: r.ListMatches | r.GetMatch | r.GetLeaderboard) -> Message:
    match request:
        case r.ListMatches():
            return await store.run(lambda db: history.matches(db, request.before))
        case r.GetMatch():
            return await store.run(lambda db: history.record(db, request.match, request.page))
        case r.GetLeaderboard():
            return await store.run(history.leaderboard)

"""Requests to a table: who may make each one, and what it calls."""

from uno_protocol import UnoError
from uno_protocol import requests as r
from uno_protocol.base.errors import not_allowed
from uno_protocol.messages import Chat

from ..tables import seating, setup, voting
from ..tables.live_match import Game
from ..tables.players import Player
from ..tables.table import Table


def handle_at_table(player: Player, request: r.Request) -> None:
    table = player.table
    if table is None:
        raise not_allowed("You are not at a table. Create or join one first.")
    try:
        _handle(table, player, request)
    except UnoError:
        raise
    except Exception:
        table.undo()
        raise


def _handle(table: Table, player: Player, request: r.Request) -> None:
    match request:
        case r.MakeMove():
            seat = _seat(table, player)
            if table.game is None and request.turn <= table.state.turn > 0:
                raise UnoError("stale", "That match is over.")
            _game(table).move(seat, request.turn, request.move)
        case r.Say():
            table.tell(Chat(player.name, request.text))
        case r.Ready():
            setup.agree(table, _seat(table, player), request.revision)
        case r.Start():
            if player.name != table.state.owner:
                _seat(table, player)
            setup.start(table, player, request.revision)
        case r.LeaveTable():
            table.leave(player)
        case r.StepAway():
            _game(table).set_away(_seat(table, player), True)
        case r.TakeBack():
            _game(table).take_back(_seat(table, player))
        case r.Accuse():
            voting.accuse(_game(table), _seat(table, player), request.target, request.reason)
        case r.Vote():
            voting.vote(_game(table), _seat(table, player), request.accusation, request.guilty)
        case r.Resume() if not table.people[table.state.owner].connection:
            _seat(table, player)
            _game(table).set_paused(False)
        case _ if player.name != table.state.owner:
            raise not_allowed(f"Only the table's owner, {table.state.owner}, can do that.")
        case r.Configure():
            setup.configure(table, request.rules, request.clock)
        case r.AddBot():
            seating.add_bot(table, request.level)
        case r.Remove():
            seating.remove(table, request.name)
        case r.AllowTakeover():
            table.state.takeover = request.allow
            table.changed()
        case r.Pause() | r.Resume():
            _game(table).set_paused(isinstance(request, r.Pause))
        case r.EndMatch():
            _game(table).end()
        case _:
            raise AssertionError(f"{type(request)} has no handler")


def _seat(table: Table, player: Player) -> int:
    seat = table.audience[player.connection] if player.connection else None
    if seat is None:
        raise not_allowed("Spectators can only watch and chat.")
    return seat


def _game(table: Table) -> Game:
    if table.game is None:
        raise not_allowed("No match is on at this table.")
    return table.game

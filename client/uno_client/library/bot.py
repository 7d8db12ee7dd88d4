"""A whole bot, from one function that picks a move."""

from collections.abc import Callable

import trio

from uno_protocol import Move, Update
from uno_protocol import messages as m
from uno_protocol import requests as r
from uno_protocol.base.errors import not_allowed

from .connection import Connection, connect


def play(
    choose: Callable[[Update], Move | None],
    address: str,
    name: str = "Bot",
    *,
    password: str | None = None,
    observe: Callable[[Update], None] | None = None,
) -> Update:
    """Joins the first open table, agrees to its rules, plays one match and returns its last update.

    `choose` is asked whenever the newest update has moves; None lets a catch or a jump-in go by.
    `observe` sees every update first. Raises ValueError if `choose` gives a move that was not
    listed, and otherwise what `connect` raises.
    """

    async def run() -> Update:
        async with connect(address, name, password=password) as connection:
            return await _play(connection, choose, observe)

    return trio.run(run)


async def _play(
    connection: Connection,
    choose: Callable[[Update], Move | None],
    observe: Callable[[Update], None] | None,
) -> Update:
    joining: int | None = None
    last: Update | None = None
    async for message in connection:
        match message:
            case m.Welcome(table=None):
                if last:
                    return last
                joining = None
                connection.send(r.ListTables(watch=True))
            case m.Tables(tables=tables) if not (joining or connection.table):
                for table in tables:
                    if table.status == "open" and len(table.seats) < table.max_seats:
                        joining = connection.send(r.JoinTable(table.id))
                        break
            case m.Error() if joining and message.re == joining:
                joining = None
                connection.send(r.ListTables(watch=True))
            case m.Table(table=table) if last and table.status == "open":
                return last  # the match ended while the connection was down
            case m.Table(table=table, seat=int(seat)) if not table.seats[seat].ready:
                connection.send(r.Ready(table.revision))
            case m.Removed():
                raise not_allowed(message.message)
            case m.Update(view=view):
                last = message
                if observe:
                    observe(message)
                if view.phase == "match_over":
                    return message
                if view.moves and message is connection.update and (move := choose(message)):
                    if _bare(move) not in map(_bare, view.moves):
                        raise ValueError(f"{move} is not one of the update's moves.")
                    connection.send(r.MakeMove(view.turn, move))
    raise ConnectionError("The connection was closed.")


def _bare(move: Move) -> tuple[object, ...]:
    return move.kind, move.card, move.color, move.target, move.left

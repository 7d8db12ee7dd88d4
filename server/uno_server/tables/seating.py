"""Who gets a place at a table: people, spectators and bots."""

import logging

from uno_engine.match import max_seats
from uno_protocol import UnoError
from uno_protocol.base.errors import invalid, not_allowed
from uno_protocol.base.text import name_key, quoted

from ..config import limits
from ..storage.documents import Seat
from . import presence
from .descriptions import free_bot_name
from .players import Player
from .table import Table

log = logging.getLogger(__name__)


def join(table: Table, player: Player, *, spectate: bool) -> None:
    state = table.state
    if spectate:
        if len(state.spectators) >= limits.SPECTATORS:
            raise UnoError("table_full", f"This table has {limits.SPECTATORS} spectators.")
        state.spectators.append(player.name)
    else:
        _seat(table, player)
    table.people[player.name] = player
    player.table_id = state.id
    for seat in state.seats:
        if seat.level and name_key(seat.name) == name_key(player.name):
            seat.name = free_bot_name(table.state)
    if table.people[state.owner].program and not player.program:
        state.owner = player.name
    log.info("%s %s %s.", player.name, "watches" if spectate else "sits at", table)
    presence.arrived(table, player)


def _seat(table: Table, player: Player) -> None:
    state = table.state
    bots = [index for index, seat in enumerate(state.seats) if seat.level]
    if not table.live:
        _refuse_if_full(table)
        state.seats.append(Seat(player.name, program=player.program))
    elif not bots:
        raise UnoError("table_full", "A match is on, with no seat to spare. You can watch it.")
    elif not state.takeover:
        raise not_allowed(
            f"A match is on. You can watch, or take a bot's seat once {state.owner} allows it.",
        )
    else:
        hands = table.live.match.hands
        state.seats[min(bots, key=lambda seat: not hands[seat])] = Seat(
            player.name, ready=True, program=player.program
        )
        table.live.state.bots_only &= player.program
    if player.name in state.spectators:
        state.spectators.remove(player.name)


def add_bot(table: Table, level: str) -> None:
    table.refuse_in_match("A bot can be added")
    _refuse_if_full(table)
    table.state.seats.append(Seat(free_bot_name(table.state), level, ready=True))
    table.changed()


def remove(table: Table, name: str) -> None:
    key = name_key(name)
    namesakes = (player for player in table.people.values() if name_key(player.name) == key)
    if player := table.people.get(name) or next(namesakes, None):
        if player.name == table.state.owner:
            raise not_allowed("To go yourself, leave the table.")
        presence.tell_removed(table, player, f"{table.state.owner} removed you from the table.")
        presence.leave(table, player)
        return
    seat = next((seat for seat in table.state.seats if name_key(seat.name) == key), None)
    if seat is None:
        raise invalid("name", f"expected someone at this table, got {quoted(name)}")
    table.refuse_in_match("A bot can be removed")
    table.state.seats.remove(seat)
    table.changed()


def _refuse_if_full(table: Table) -> None:
    size, most = table.state.rules.hand_size, max_seats(table.state.rules)
    if len(table.state.seats) >= most:
        raise UnoError(
            "table_full", f"This table is full: with {size} cards each, it seats {most}."
        )


def allow_takeover(table: Table, allow: bool) -> None:
    table.state.takeover = allow
    table.changed()

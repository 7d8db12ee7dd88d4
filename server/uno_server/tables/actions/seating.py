"""Who gets a place at a table: people, spectators and bots."""

import logging

from uno_engine.match import max_seats
from uno_protocol import UnoError
from uno_protocol.base.errors import not_allowed
from uno_protocol.base.text import is_among, name_key

from ...config import limits
from ...storage.documents import Seat, TableState
from ..descriptions import free_bot_name, most_seats, new_bot
from ..match import latecomers
from ..players import Player
from ..table import Table
from . import displays, presence

log = logging.getLogger(__name__)


def check_entry(state: TableState, name: str, passcode: str | None) -> None:
    """For someone who is not at the table yet."""
    if is_among(name, state.removed):
        raise not_allowed(f"You were removed from this table. {state.owner} can let you back.")
    if state.passcode and name_key(passcode or "") != name_key(state.passcode):
        problem = "That code is wrong." if passcode else "This table has a code."
        raise UnoError("bad_passcode", f"{problem} Ask {state.owner} for it.")


def join(table: Table, player: Player, *, spectate: bool, next_round: bool = False) -> None:
    if player.is_display:
        displays.show(table, player)
        return
    state, newcomer = table.state, Seat(player.name, program=player.program)
    is_late = next_round and not spectate and state.live is not None
    if not (spectate or is_late):
        _seat(table, newcomer)
    elif player.name not in state.spectators and len(state.spectators) >= limits.SPECTATORS:
        raise UnoError("table_full", f"This table has {limits.SPECTATORS} spectators.")
    else:
        if is_late and state.live:
            latecomers.admit(state, state.live, newcomer)
        if player.name not in state.spectators:
            state.spectators.append(player.name)
    table.people[player.name] = player
    player.table_id = state.id
    for seat in state.seats:
        if seat.level and name_key(seat.name) == name_key(player.name):
            seat.name = free_bot_name(state)
    if table.people[state.owner].program and not player.program:
        state.owner = player.name
    log.info("%s %s %s.", player.name, "watches" if spectate or is_late else "sits at", table)
    presence.arrived(table, player)


def _seat(table: Table, newcomer: Seat) -> None:
    state = table.state
    bots = [index for index, seat in enumerate(state.seats) if seat.level]
    if not state.live:
        _refuse_if_full(state)
        state.seats.append(newcomer)
    elif not bots:
        raise UnoError("table_full", "A match is on, with no seat to spare. You can watch it.")
    elif not state.takeover:
        raise not_allowed(
            f"A match is on. You can watch, or take a bot's seat once {state.owner} allows it.",
        )
    else:
        hands, newcomer.ready = state.live.match.hands, True
        state.seats[min(bots, key=lambda seat: not hands[seat])] = newcomer
        state.live.bots_only &= newcomer.program
    if newcomer.name in state.spectators:
        state.spectators.remove(newcomer.name)
        latecomers.forget(state.live, newcomer.name)


def add_bot(table: Table, level: str) -> None:
    table.refuse_in_match("A bot can be added")
    _refuse_if_full(table.state)
    table.state.seats.append(new_bot(table.state, level))
    table.changed()


def _refuse_if_full(state: TableState) -> None:
    if len(state.seats) >= (most := most_seats(state)):
        by_the_deck = most == max_seats(state.rules) < state.most_seats
        why = f"with {state.rules.hand_size} cards each, " if by_the_deck else ""
        raise UnoError("table_full", f"This table is full: {why}it seats {most}.")

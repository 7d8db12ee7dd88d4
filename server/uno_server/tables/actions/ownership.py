"""What an owner can do to the table, and to those who are at it."""

from uno_protocol import requests as r
from uno_protocol.base.errors import invalid, not_allowed
from uno_protocol.base.text import name_key, quoted

from ...config import limits
from ..players import Player
from ..table import Table
from . import presence


def edit(table: Table, request: r.EditTable) -> None:
    state, live = table.state, table.state.live
    taken = len(state.seats) + (len(live.latecomers) if live else 0)
    if request.max_seats is not None and request.max_seats < taken:
        raise invalid(
            "max_seats", f"expected the {taken} that are taken or more, got {request.max_seats}"
        )
    state.most_seats = request.max_seats or state.most_seats
    state.name = " ".join(request.name.split()) if request.name else state.name
    if request.passcode is not None:
        state.passcode = request.passcode or None
    if request.latecomers is not None:
        state.takes_latecomers = request.latecomers
    if live and not state.takes_latecomers:
        live.latecomers = []
    table.changed()


def allow_takeover(table: Table, allow: bool) -> None:
    table.state.takeover = allow
    table.changed()


def hand_over(table: Table, name: str) -> None:
    heir = _person(table, name)
    if heir.program and not all(player.program for player in table.people.values()):
        raise not_allowed("A program can't own a table while a person is at it.")
    table.state.owner = heir.name
    table.changed()


def remove(table: Table, name: str) -> None:
    state = table.state
    if bots := [s for s in state.seats if s.level and name_key(s.name) == name_key(name)]:
        table.refuse_in_match("A bot can be removed")
        state.seats.remove(bots[0])
        table.changed()
        return
    player = _person(table, name)
    if player.name == state.owner:
        raise not_allowed("To go yourself, leave the table.")
    state.removed = _with(state.removed, player.name)
    presence.tell_removed(table, player, f"{state.owner} removed you from the table.")
    presence.leave(table, player)


def let_back(table: Table, name: str) -> None:
    if (rest := _without(table.state.removed, name)) == table.state.removed:
        raise invalid("name", f"expected someone who was removed, got {quoted(name)}")
    table.state.removed = rest
    table.changed()


def mute(table: Table, name: str, muted: bool) -> None:
    """It lasts if they leave and come back, or take a seat."""
    state = table.state
    if not muted:
        state.muted = _without(state.muted, name)
    elif (player := _person(table, name)).name in state.spectators and player.name != state.owner:
        state.muted = _with(state.muted, player.name)
    else:
        raise not_allowed("Only a spectator can be muted.")
    table.changed()


def _person(table: Table, name: str) -> Player:
    if player := table.person(name):
        return player
    raise invalid("name", f"expected someone at this table, got {quoted(name)}")


def _without(names: list[str], name: str) -> list[str]:
    return [each for each in names if name_key(each) != name_key(name)]


def _with(names: list[str], name: str) -> list[str]:
    return [*_without(names, name), name][-limits.NAMES_KEPT :]

"""Comings and goings at a table: connections lost and found again, leaving, and closing."""

import logging

import trio

from uno_protocol import messages

from ...config import limits
from ..descriptions import new_bot
from ..match import latecomers, results
from ..players import Player
from ..table import Table
from . import displays, play

log = logging.getLogger(__name__)


def arrived(table: Table, player: Player) -> None:
    """Someone has joined, or has their connection back."""
    if player.is_display:
        displays.show(table, player)
        return
    # Places are held for longer after a restart, but only until the first person is back.
    table.held_until.pop(player.name, None)
    table.held_until = {
        name: min(until, table.people[name].held_until(limits.GRACE_SECONDS))
        for name, until in table.held_until.items()
    }
    table.run_clocks()
    was_unattended = len(table.audience) == len(table.displays)  # which is still without them
    if table.live and was_unattended:
        table.live.clocks.afresh()
    if (seat := table.seat_of(player)) is not None and table.state.seats[seat].covered:
        table.state.seats[seat].away = table.state.seats[seat].covered = False
    table.changed()
    if seat is not None and not table.state.seats[seat].ready:
        table.warn_to_agree(player)
    if table.live:
        play.seats_changed(table)
        if player.connection:
            play.catch_up(table, player.connection)


def disconnected(table: Table, player: Player) -> None:
    if player.is_display:
        displays.stop_showing(table, player)
        return
    table.held_until[player.name] = player.held_until(limits.GRACE_SECONDS)
    if table.live and (seat := table.seat_of(player)) is not None:
        table.live.clocks.lose(seat)
    table.run_clocks()
    table.changed()


def free_lapsed_places(table: Table) -> None:
    """A match keeps its players and its owner, however long they are gone."""
    state = table.state
    for name, until in list(table.held_until.items()):
        if trio.current_time() >= until:
            del table.held_until[name]
            is_needed = name == state.owner or name not in state.spectators
            if not (table.live and is_needed):
                leave(table, table.people[name])


def walk_out(table: Table, player: Player) -> None:
    """Leaving by one's own choice. In a match it counts at once, and nearly always as a loss."""
    if table.live and table.live.state.counts and (seat := table.seat_of(player)) is not None:
        state, winners = table.state, results.winners_on_leaving(table.live.view, seat)
        outcome = results.outcome(state, winners, table.services.wall(), only_for=player.name)
        table.outbox.changes().outcomes.append(outcome)
        results.add_to_tally(state, player.name, won=seat in winners)
    leave(table, player)


def leave(table: Table, player: Player) -> None:
    if player.is_display:
        displays.stop_showing(table, player)
        return
    state, seat = table.state, table.seat_of(player)
    log.info("%s left %s.", player.name, table)
    if seat is None:
        state.spectators.remove(player.name)
        latecomers.forget(state.live, player.name)
    elif table.live:
        state.seats[seat] = new_bot(state)
    else:
        del state.seats[seat]
    del table.people[player.name]
    table.held_until.pop(player.name, None)
    if table.pending_start and table.pending_start.askers.isdisjoint(table.people):
        table.pending_start = None
    player.table_id = None
    if not table.people:
        close(table)
        return
    if state.owner == player.name:
        pass_on(table)
    table.run_clocks()
    table.changed()
    if table.live:
        play.seats_changed(table)


def pass_on(table: Table) -> None:
    """Finds the table a new owner: a human if there is one, and one who is there and seated."""

    def unfitness(player: Player) -> tuple[bool, ...]:
        is_old_owner = player.name == table.state.owner
        return player.program, is_old_owner, not player.connection, table.seat_of(player) is None

    table.state.owner = min(table.people.values(), key=unfitness).name


def tell_removed(table: Table, player: Player, why: str) -> None:
    if player.connection:
        table.outbox.send(player.connection, messages.Removed(why))


def close(table: Table) -> None:
    for player in (*table.people.values(), *table.displays):
        tell_removed(table, player, "The server closed your table.")
        player.table_id = None
    changes = table.outbox.changes()
    changes.tables[table.state.id] = None
    if table.live:
        changes.abandoned.append(table.live.state.record)
    table.people, table.audience, table.held_until, table.live = {}, {}, {}, None
    table.displays.clear()
    table.alarm.close()
    table.services.on_change(table)
    log.info("Closed %s.", table)

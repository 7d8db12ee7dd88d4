"""From rules to a match: changing them, agreeing to them, and starting."""

import logging

import trio

from uno_engine.core.state import Match, News
from uno_engine.match import max_seats, new_match, seat_problem, staged_match
from uno_protocol import Clock, Rules, UnoError
from uno_protocol.base.errors import invalid, not_allowed
from uno_protocol.base.text import listed
from uno_protocol.game.rules import MIN_SEATS

from ...storage.documents import LiveState
from ..descriptions import new_bot
from ..lesson import script
from ..pending_start import PendingStart
from ..players import Player
from ..table import Table
from . import play, presence

log = logging.getLogger(__name__)


def configure(table: Table, rules: Rules | None, clock: Clock | None) -> None:
    state = table.state
    table.refuse_in_match("The rules can be changed")
    if rules and len(state.seats) > max_seats(rules):
        problem = f"expected a size that the deck has for {len(state.seats)} seats"
        raise invalid("rules.hand_size", f"{problem}, got {rules.hand_size}")
    state.rules, state.clock = rules or state.rules, clock or state.clock
    table.ask_to_agree()


def agree(table: Table, seat: int, revision: int) -> None:
    _refuse_if_revised(table, revision)
    if not table.state.seats[seat].ready:
        table.state.seats[seat].ready = True
        table.changed()


def start(table: Table, player: Player, revision: int | None, *, wait: bool = False) -> None:
    state = table.state
    table.refuse_in_match("A match can be started")
    if revision is not None:
        _refuse_if_revised(table, revision)
    if len(state.seats) < MIN_SEATS:
        raise UnoError("not_ready", "A match takes two. Wait for someone, or add a bot.")
    if problem := seat_problem(state.rules, len(state.seats)):
        raise UnoError("not_ready", f"{problem} Wait for someone, or add a bot.")
    missing = [seat.name for seat in table.awaited() if seat.name != player.name]
    if missing and not wait:
        raise UnoError("not_ready", f"Still waiting for {listed(missing)} to agree.")
    if (seat := table.seat_of(player)) is not None:
        state.seats[seat].ready = True
    if not missing:
        _begin(table)
        return
    is_first_to_ask = table.pending_start is None
    table.pending_start = table.pending_start or PendingStart()
    table.pending_start.askers.add(player.name)
    table.changed()
    if is_first_to_ask:
        for name in missing:
            table.warn_to_agree(table.people[name])


def start_lesson(table: Table, player: Player) -> None:
    state = table.state
    table.refuse_in_match("A lesson can be started")
    if [seat.name for seat in state.seats] != [player.name]:
        raise not_allowed("A lesson is for someone who sits alone at a table.")
    state.rules, state.clock, state.seats[0].ready = script.RULES, script.CLOCK, True
    state.revision += 1
    state.most_seats = max(state.most_seats, len(script.HANDS))
    for _ in script.HANDS[1:]:
        state.seats.append(new_bot(state))
    cards = script.TOP, [hand.split() for hand in script.HANDS], script.DRAWS.split()
    _open(
        table, *staged_match(state.rules, *cards, table.services.new_seed(), state.turn), lesson=0
    )


def start_if_due(table: Table) -> None:
    """Without those who have still not agreed, if the rest are enough."""
    state = table.state
    if trio.current_time() < table.start_due():
        return
    table.pending_start = None
    absent = table.awaited()
    for seat in absent:
        state.spectators.append(seat.name)
        if state.rules.teams:
            state.seats[state.seats.index(seat)] = new_bot(state)
        else:
            state.seats.remove(seat)
    if any(seat.name == state.owner for seat in absent):
        presence.pass_on(table)
    if seat_problem(state.rules, len(state.seats)):
        table.changed()
    else:
        _begin(table)


def _begin(table: Table) -> None:
    state = table.state
    _open(table, *new_match(state.rules, len(state.seats), table.services.new_seed(), state.turn))


def _open(table: Table, match: Match, news: News, lesson: int | None = None) -> None:
    state = table.state
    table.pending_start = state.result = None
    for seat in state.seats:
        if seat.level is None and table.people[seat.name].is_asleep:
            seat.ready = seat.away = seat.covered = True
    banks_ms = [state.clock.bank_ms] * len(state.seats)
    bots_only = not any(seat.is_human for seat in state.seats)
    table.take_up(
        LiveState(match, banks_ms, table.services.new_record(), bots_only=bots_only, lesson=lesson)
    )
    table.run_clocks()
    log.info("A match began at %s: %s.", table, listed(seat.name for seat in state.seats))
    table.changed()
    play.publish(table, news)


def _refuse_if_revised(table: Table, revision: int) -> None:
    if revision != table.state.revision:
        raise UnoError("stale", "The rules have changed since. Read them, and agree again.")

"""From rules to a match: changing them, agreeing to them, and starting."""

import logging

from uno_engine.match import max_seats, new_match, seat_problem
from uno_protocol import Clock, Rules, UnoError
from uno_protocol.base.errors import invalid
from uno_protocol.base.text import listed
from uno_protocol.game.rules import MIN_SEATS

from ..storage.documents import LiveState
from . import play
from .players import Player
from .table import Table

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


def start(table: Table, player: Player, revision: int | None) -> None:
    state = table.state
    table.refuse_in_match("A match can be started")
    if revision is not None:
        _refuse_if_revised(table, revision)
    if len(state.seats) < MIN_SEATS:
        raise UnoError("not_ready", "A match takes two. Wait for someone, or add a bot.")
    if problem := seat_problem(state.rules, len(state.seats)):
        raise UnoError("not_ready", f"{problem} Wait for someone, or add a bot.")
    if missing := [s.name for s in state.seats if not s.ready and s.name != player.name]:
        raise UnoError("not_ready", f"Still waiting for {listed(missing)} to agree.")
    for seat in state.seats:
        seat.ready = True
    match, news = new_match(state.rules, len(state.seats), table.services.new_seed(), state.turn)
    banks_ms = [state.clock.bank_ms] * len(state.seats)
    bots_only = not any(seat.is_human for seat in state.seats)
    table.take_up(LiveState(match, banks_ms, table.services.new_record(), bots_only=bots_only))
    table.run_clocks()
    log.info("A match began at %s: %s.", table, listed(seat.name for seat in state.seats))
    table.changed()
    play.publish(table, news)


def _refuse_if_revised(table: Table, revision: int) -> None:
    if revision != table.state.revision:
        raise UnoError("stale", "The rules have changed since. Read them, and agree again.")

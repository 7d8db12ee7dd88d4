"""A match at a table: moves go into the engine, updates come out, and clocks and bots fill in."""

import math
from random import Random
from typing import TYPE_CHECKING

from msgspec import msgpack
from msgspec.structs import replace

from uno_engine import match as engine
from uno_engine.bots import BOTS, Bot
from uno_engine.selfplay import bot_moves
from uno_engine.sight import (
    confidants,
    events_for,
    open_events,
    open_view,
    private_part,
    public_view,
)
from uno_engine.state import MatchOver, News, RoundOver, in_round
from uno_protocol import Move, UnoError, Update
from uno_protocol.codec import SharedUpdate
from uno_protocol.errors import not_allowed
from uno_protocol.messages import Accusation
from uno_protocol.view import SHARED_PHASES, Private

from . import ballots
from .stored import Ballot, GameState
from .timing import Timing

if TYPE_CHECKING:
    from .players import Player
    from .table import Table

_TIMEOUTS_TO_AWAY = 2


class Game:
    def __init__(self, table: "Table", state: GameState) -> None:
        self.table = table
        self.state = state
        self.match = state.match
        self.timing = Timing(table.state.clock)
        self._seats = table.state.seats
        self.bots: dict[int, Bot] = {}
        self._bots_passed = False  # they were asked since the last update, and wanted nothing
        self._public = public_view(self.match)  # as last told
        self._timed = list(self._public.waiting)  # the people whose time this decision takes
        self.seats_changed()
        self._timed = [seat for seat in self._timed if seat not in self.bots]

    # What people do.

    def move(self, seat: int, turn: int, move: Move) -> None:
        self.take_back(seat)
        if turn == self.match.turn or move.is_call:
            self._refuse_if_paused()
        self.publish(engine.make_move(self.match, seat, turn, move))

    def take_back(self, seat: int) -> None:
        self._seats[seat].timeouts = 0
        self.set_away(seat, False)

    def set_away(self, seat: int, away: bool) -> None:
        if self._seats[seat].away != away:
            self._seats[seat].away = away
            self.seats_changed()
            self.table.changed()

    def accuse(self, seat: int, target: int, reason: str) -> None:
        self._refuse_if_paused()
        self.state.ballot = ballots.accuse(self.table.state, self.state, seat, target, reason)
        self.timing.ballot_from = self.timing.now()
        self._announce(self.state.ballot, None)

    def vote(self, seat: int, number: int, guilty: bool) -> None:
        ballot = self.state.ballot
        if ballot is None or ballot.number != number:
            raise UnoError("stale", "That vote is over.")
        self._refuse_if_paused()
        self._decide(ballot, ballots.vote(ballot, seat, guilty))

    def _decide(self, ballot: Ballot, verdict: str | None) -> None:
        self._announce(ballot, verdict)
        if verdict in ("guilty", "owned_up"):
            self.publish(engine.penalize(self.match, ballot.accused, ballot.reason))

    def set_paused(self, paused: bool) -> None:
        if paused != self.state.paused:
            self.state.paused = paused
            self.run_clocks()
            self.table.changed()
            self.publish([])

    def end(self) -> None:
        self.publish(engine.abandon(self.match))

    def _refuse_if_paused(self) -> None:
        if self.state.paused:
            raise not_allowed("The match is paused.")

    # Who is there.

    def run_clocks(self) -> None:
        """The clocks run while the match is not paused and someone is connected."""
        if self.state.paused or not self.table.attended:
            self.timing.stop()
        else:
            self.timing.start()

    def seats_changed(self) -> None:
        """Gives a bot to each seat that needs one, and takes it from those that don't."""
        for seat, sitter in enumerate(self._seats):
            if sitter.level or sitter.away:
                if seat not in self.bots:
                    random = Random(self.match.seed + f"bot {seat} {self.match.turn}".encode())
                    self.bots[seat] = BOTS[sitter.level or "normal"](self.match.rules, seat, random)
                    self._bots_passed = False
            elif self.bots.pop(seat, None) and self._public.waiting == [seat] != self._timed:
                self._timed = [seat]
                self.timing.opened = self.timing.now()  # the bot's wait is not charged to them
        if (ballot := self.state.ballot) and ballots.has_lost_someone(ballot, self._seats):
            self._decide(ballot, ballots.recount(ballot, self._seats))

    # What time does.

    def due(self) -> float:
        """When `tick` has something to do."""
        if not self.timing.running:
            return math.inf
        if isinstance(self.match.decision, RoundOver):
            return self.timing.break_ends()
        due = self._bots_due()
        for seat in self._public.waiting:
            due = min(due, self._deadline(seat))
        return min(due, self.timing.ballot_ends()) if self.state.ballot else due

    def tick(self) -> None:
        now = self.timing.now()
        if now < self.due():
            return
        if isinstance(self.match.decision, RoundOver):
            self.state.banks_ms = [self.table.state.clock.bank_ms] * len(self._seats)
            self.state.accusers.clear()
            self.publish(engine.next_round(self.match))
        elif self.state.ballot and now >= self.timing.ballot_ends():
            self._announce(self.state.ballot, "dismissed")
        elif now >= self._bots_due():
            self._move_bots()
        else:
            self.time_out(next(s for s in self._public.waiting if now >= self._deadline(s)))

    def time_out(self, seat: int) -> None:
        sitter = self._seats[seat]
        sitter.timeouts += 1
        self.publish(engine.time_out(self.match, seat))
        if sitter.timeouts >= _TIMEOUTS_TO_AWAY and self.table.game is self:
            self.set_away(seat, True)

    def _deadline(self, seat: int) -> float:
        if seat in self.bots:
            return math.inf
        bank = 0 if self._public.phase in SHARED_PHASES else self.state.banks_ms[seat]
        return self.timing.deadline(seat, bank, connected=self.table.is_connected(seat))

    def _bots_due(self) -> float:
        if not self.bots or self._bots_passed:
            return math.inf
        view = self._public
        if not (view.uncalled or self.match.rules.jump_in or self.bots.keys() & view.waiting):
            return math.inf
        person_could_catch = any(
            seat != target and view.counts[seat] and self.table.is_connected(seat)
            for target in view.uncalled
            for seat in range(len(self._seats))
            if seat not in self.bots
        )
        return self.timing.bots_due(patient=person_could_catch)

    def _move_bots(self) -> None:
        """One move; but bots that share a decision each make theirs, so as not to queue."""
        wishes = bot_moves(self.match, self.bots)
        self._bots_passed = True
        turn = self.match.turn
        for seat, move in wishes:
            self.timing.bots_from = self.timing.now()
            self.publish(engine.make_move(self.match, seat, turn, move))
            if move.is_call or self.match.turn != turn or self.match.uncalled:
                break

    # What everyone is told.

    def publish(self, news: News) -> None:
        table, before = self.table, self._public
        public = public_view(self.match)
        left = self.timing.turn_left_ms()
        banks = self._banks_ms(left)
        if public.turn != before.turn:
            self.state.banks_ms, left = banks, table.state.clock.turn_ms or None
            self.timing.opened = self.timing.bots_from = self.timing.now()
            self._timed = [seat for seat in public.waiting if seat not in self.bots]
        elif not set(public.uncalled) <= set(before.uncalled):
            self.timing.bots_from = self.timing.now()
        self._public, self._bots_passed = public, False
        table.state.seq += 1
        table.state.turn = public.turn
        seq, remaining = table.state.seq, self._remaining_ms(left)
        shared = SharedUpdate(Update(seq, events_for(news, None), public, remaining, banks))
        secrets = {seat: events_for(news, seat) for seat in confidants(news)}
        frames = [
            (
                connection,
                shared.encode(self._private(seat), None if seat is None else secrets.get(seat)),
            )
            for connection, seat in table.audience
        ]
        for seat, bot in self.bots.items():
            bot.hear(events_for(news, seat))
        step = Update(seq, open_events(news), open_view(self.match, public), remaining, banks)
        # All that could fail is done, so nobody is told of a move that a fault then undoes.
        table.save(msgpack.encode(step))
        for connection, frame in frames:
            table.post.send_frame(connection, frame)
        ballot = self.state.ballot
        if ballot and not (in_round(self.match) and self.match.hands[ballot.accused]):
            self._announce(ballot, "dismissed")
        if isinstance(self.match.decision, MatchOver):
            table.finish(self.match)

    def catch_up(self, player: "Player") -> None:
        """Tells someone who has just come, or come back, where things stand."""
        if connection := player.connection:
            left = self.timing.turn_left_ms()
            update = Update(
                self.table.state.seq,
                [],
                self._public,
                self._remaining_ms(left),
                self._banks_ms(left),
            )
            frame = SharedUpdate(update).encode(self._private(self.table.seat_of(player)), None)
            self.table.post.send_frame(connection, frame)
            if self.state.ballot:
                self.table.post.send(connection, self._accusation(self.state.ballot, None))

    def _private(self, seat: int | None) -> Private:
        private = private_part(self.match, seat)
        return replace(private, moves=[]) if self.state.paused else private

    def _remaining_ms(self, left: int | None) -> int | None:
        return None if left is None or not self._public.waiting else max(left, 0)

    def _banks_ms(self, left: int | None) -> list[int]:
        """The banks as of now, less what the decision last told has used."""
        if left is None or left >= 0 or self._public.phase in SHARED_PHASES:
            return self.state.banks_ms
        return [
            max(bank + left, 0) if seat in self._timed else bank
            for seat, bank in enumerate(self.state.banks_ms)
        ]

    def _announce(self, ballot: Ballot, verdict: str | None) -> None:
        if verdict:
            self.state.ballot = None
        self.table.tell(self._accusation(ballot, verdict))
        self.table.save()

    def _accusation(self, ballot: Ballot, verdict: str | None) -> Accusation:
        left = max(round((self.timing.ballot_ends() - self.timing.now()) * 1000), 0)
        return Accusation(
            number=ballot.number,
            accuser=ballot.accuser,
            accused=ballot.accused,
            reason=ballot.reason,
            waiting=[] if verdict else ballot.waiting,
            votes=ballot.votes,
            needed=ballot.needed,
            remaining_ms=0 if verdict else left,
            verdict=verdict,
        )

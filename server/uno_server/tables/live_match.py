"""A match at a table: moves go into the engine, updates come out, and clocks and bots fill in."""

import math
from random import Random
from typing import TYPE_CHECKING

from uno_engine import match as engine
from uno_engine.bots import BOTS, Bot
from uno_engine.bots.selfplay import bot_moves
from uno_engine.core.state import News
from uno_engine.play.legal import may_move
from uno_engine.views import events_for, events_in_full, public_view
from uno_protocol import Move, Update
from uno_protocol.base.errors import not_allowed
from uno_protocol.game.tables import USUAL_LEVEL

from ..net.connection import Connection
from ..storage.documents import GameState
from . import voting
from .clocks import Timing
from .updates import frames_for

if TYPE_CHECKING:
    from .table import Table

_TIMEOUTS_TO_AWAY = 2


class Game:
    def __init__(self, table: "Table", state: GameState, timing: Timing | None = None) -> None:
        self.table = table
        self.state = state
        self.match = state.match
        self.timing = timing or Timing(table.state.clock)
        self._seats = table.state.seats
        self.bots: dict[int, Bot] = {}
        self._bots_passed = False  # they were asked since the last update, and wanted nothing
        self._public = public_view(self.match)  # as last told
        self.seats_changed()
        self.timing.open(self._public, self.bots, self.timing.opened)

    # What people do.

    def move(self, seat: int, turn: int, move: Move) -> None:
        sitter = self._seats[seat]
        if sitter.timeouts or sitter.away:
            self.take_back(seat)
        if self.state.paused and (turn == self.match.turn or move.is_call):
            self.refuse_if_paused()
        self.publish(engine.make_move(self.match, seat, turn, move))

    def take_back(self, seat: int) -> None:
        if self._seats[seat].timeouts:
            self._seats[seat].timeouts = 0
            self.table.save()
        self.set_away(seat, False)

    def set_away(self, seat: int, away: bool) -> None:
        if self._seats[seat].away != away:
            self._seats[seat].away = away
            self.seats_changed()
            self.table.changed()

    def set_paused(self, paused: bool) -> None:
        if paused != self.state.paused:
            self.state.paused = paused
            self.run_clocks()
            self.table.changed()
            self.publish([])

    def end(self) -> None:
        self.publish(engine.abandon(self.match))

    def refuse_if_paused(self) -> None:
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
                    self.bots[seat] = BOTS[sitter.level or USUAL_LEVEL](
                        self.match.rules, seat, random
                    )
                    self._bots_passed = False
            elif self.bots.pop(seat, None) and self._public.waiting == [seat]:
                self.timing.hand_over(seat)
        if self.state.ballot:
            voting.recount_if_short(self, self.state.ballot)

    # What time does.

    def due(self) -> float:
        """When `tick` has something to do."""
        timing = self.timing
        if not timing.running:
            return math.inf
        if self._public.phase == "round_over":
            return timing.break_ends()
        due = self._bots_due() if self.bots else math.inf
        for seat in self._public.waiting:
            due = min(due, self._deadline(seat))
        return min(due, timing.ballot_ends()) if self.state.ballot else due

    def tick(self) -> None:
        now = self.timing.now()
        if now < self.due():
            return
        if self._public.phase == "round_over":
            self.state.banks_ms = [self.table.state.clock.bank_ms] * len(self._seats)
            self.state.accusers.clear()
            self.publish(engine.next_round(self.match))
        elif self.state.ballot and now >= self.timing.ballot_ends():
            voting.announce(self, self.state.ballot, "dismissed")
        elif now >= self._bots_due():
            self._move_bots()
        else:
            self.time_out(next(s for s in self._public.waiting if now >= self._deadline(s)))

    def time_out(self, seat: int) -> None:
        sitter = self._seats[seat]
        sitter.timeouts += 1
        self.table.save()
        self.publish(engine.time_out(self.match, seat))
        if sitter.timeouts >= _TIMEOUTS_TO_AWAY and self.table.game is self:
            self.set_away(seat, True)

    def _deadline(self, seat: int) -> float:
        if seat in self.bots:
            return math.inf
        if self.table.state.clock.turn_ms:
            return self.timing.deadline(self.state.banks_ms[seat])
        return math.inf if self.table.is_connected(seat) else self.timing.deadline_if_lost(seat)

    def _bots_due(self) -> float:
        if self._bots_passed or self.bots.keys().isdisjoint(may_move(self.match)):
            return math.inf
        view = self._public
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
        table, state, timing, before = self.table, self.state, self.timing, self._public
        view = self._public = public_view(self.match)
        self._bots_passed = False
        now = timing.now()
        remaining, banks = timing.read(state.banks_ms, now)
        if view.turn != before.turn:
            remaining, state.banks_ms = timing.open(view, self.bots, now), banks
        elif not set(view.uncalled) <= set(before.uncalled):
            timing.bots_from = now
        table.state.seq += 1
        table.state.turn = view.turn
        update = Update(table.state.seq, [], view, remaining, banks)
        frames = frames_for(table.audience, state, update, news)
        for seat, bot in self.bots.items():
            bot.hear(events_for(news, seat))
        # A fault goes back to the last step saved, so nobody may be told of a move before this.
        table.save_step(state, update, events_in_full(news))
        table.post.send_frames(frames)
        if remaining and not self.bots:
            table.alarm.set_by(now + remaining / 1000)  # the only deadline that this has opened
        else:
            table.arm()
        if state.ballot:
            voting.dismiss_if_moot(self, state.ballot)
        if view.phase == "match_over":
            table.finish(self.match)

    def catch_up(self, connection: Connection) -> None:
        """Tells someone who has just come, or come back, where things stand."""
        table, state = self.table, self.state
        times = self.timing.read(state.banks_ms, self.timing.now())
        update = Update(table.state.seq, [], self._public, *times)
        newcomer = {connection: table.audience[connection]}
        table.post.send_frames(frames_for(newcomer, state, update, []))
        if state.ballot:
            table.post.send(connection, voting.accusation(self, state.ballot, None))

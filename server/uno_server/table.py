"""A table: who is at it, what they have agreed, and the start and end of its matches."""

import logging
import math
from typing import TYPE_CHECKING

import trio
from msgspec import msgpack

from uno_engine.deck import max_seats
from uno_engine.match import new_match
from uno_engine.state import Match, MatchOver
from uno_protocol import Clock, Rules, UnoError, messages
from uno_protocol.codec import encode
from uno_protocol.errors import invalid
from uno_protocol.rules import MIN_SEATS
from uno_protocol.sentences import summary
from uno_protocol.tables import MatchInfo, SeatInfo, TableInfo
from uno_protocol.text import listed, name_key, quoted

from . import limits
from .alarm import Alarm
from .connection import Connection
from .game import Game
from .players import Player
from .stored import Finished, GameState, Seat, TableState

if TYPE_CHECKING:
    from .lobby import Lobby

log = logging.getLogger(__name__)

_MOST_FAULTS = 3  # then the match is ended, which keeps its record
_RETRY_SECONDS = 5
_BOT_NAMES = (
    "Bolt",
    "Cog",
    "Dynamo",
    "Gizmo",
    "Pixel",
    "Rivet",
    "Servo",
    "Tinker",
    "Volt",
    "Widget",
)


class Table:
    """Every method runs to its end without waiting, so a table handles one thing at a time."""

    def __init__(self, lobby: "Lobby", state: TableState, people: list[Player]) -> None:
        self.lobby = lobby
        self.post = lobby.post
        self.state = state
        self.people = {player.name: player for player in people}  # seated or watching
        self.audience: list[tuple[Connection, int | None]] = []  # connections, with their seats
        self._grace: dict[str, float] = {}  # when each disconnected person's place lapses
        self._saved = msgpack.encode(state)
        self._info: TableInfo | None = None
        self._faults = 0  # in a row, in what time does
        self._alarm = Alarm(lobby.nursery, self._ring)
        for player in people:
            player.table = self
        self.game = Game(self, state.game) if state.game else None
        self._start_grace(limits.RESTART_GRACE_SECONDS)
        self._arm()

    def __str__(self) -> str:
        return f"table {self.state.id}"

    # Who is here.

    def seat_of(self, player: Player) -> int | None:
        for index, seat in enumerate(self.state.seats):
            if seat.name == player.name and seat.level is None:
                return index
        return None

    def is_connected(self, seat: int) -> bool:
        sitter = self.state.seats[seat]
        return sitter.level is not None or self.people[sitter.name].connection is not None

    @property
    def attended(self) -> bool:
        return any(player.connection for player in self.people.values())

    def _find_audience(self) -> list[tuple[Connection, int | None]]:
        state, people = self.state, self.people
        places: list[tuple[str, int | None]] = [
            (s.name, i) for i, s in enumerate(state.seats) if not s.level
        ]
        places += [(name, None) for name in state.spectators]
        return [(there, seat) for name, seat in places if (there := people[name].connection)]

    def join(self, player: Player, *, spectate: bool) -> None:
        state, was_attended = self.state, self.attended
        if spectate:
            if len(state.spectators) >= limits.SPECTATORS:
                raise UnoError("table_full", f"This table has {limits.SPECTATORS} spectators.")
            state.spectators.append(player.name)
        else:
            self._seat(player)
        self.people[player.name] = player
        player.table = self
        for seat in state.seats:
            if seat.level and name_key(seat.name) == name_key(player.name):
                seat.name = self._bot_name()
        log.info("%s %s %s.", player.name, "watches" if spectate else "sits at", self)
        self.arrived(player, was_attended=was_attended)

    def _seat(self, player: Player) -> None:
        state = self.state
        bots = [index for index, seat in enumerate(state.seats) if seat.level]
        if not self.game:
            self._refuse_if_full()
            state.seats.append(Seat(player.name))
        elif not bots:
            raise UnoError("table_full", "A match is on, with no seat to spare. You can watch it.")
        elif not state.takeover:
            raise UnoError(
                "not_allowed",
                f"A match is on. You can watch, or take a bot's seat once {state.owner} allows it.",
            )
        else:
            hands = self.game.match.hands
            state.seats[min(bots, key=lambda seat: not hands[seat])] = Seat(player.name, ready=True)
        if player.name in state.spectators:
            state.spectators.remove(player.name)

    def arrived(self, player: Player, *, was_attended: bool) -> None:
        """Someone has joined, or has their connection back."""
        soon = trio.current_time() + limits.GRACE_SECONDS  # cuts short the grace of a restart
        self._grace = {
            n: min(lapses, soon) for n, lapses in self._grace.items() if n != player.name
        }
        if self.game:
            self.game.run_clocks()
            if not was_attended:
                self.game.timing.afresh()
        self.changed()
        if self.game:
            self.game.seats_changed()
            self.game.catch_up(player)
            self._arm()

    def disconnected(self, player: Player) -> None:
        self._grace[player.name] = trio.current_time() + limits.GRACE_SECONDS
        if self.game:
            if (seat := self.seat_of(player)) is not None:
                self.game.timing.lose(seat)
            self.game.run_clocks()
        self.changed()

    def leave(self, player: Player) -> None:
        state, seat = self.state, self.seat_of(player)
        log.info("%s left %s.", player.name, self)
        if seat is None:
            state.spectators.remove(player.name)
        elif self.game:
            state.seats[seat] = Seat(self._bot_name(), "normal", ready=True)
        else:
            del state.seats[seat]
        del self.people[player.name]
        self._grace.pop(player.name, None)
        player.table = None
        if not self.people:
            self.close()
            return
        if state.owner == player.name:
            heir = min(
                self.people.values(), key=lambda p: (not p.connection, self.seat_of(p) is None)
            )
            state.owner = heir.name
        self.changed()
        if self.game:
            self.game.run_clocks()
            self.game.seats_changed()
            self._arm()

    def remove(self, name: str) -> None:
        key = name_key(name)
        for player in self.people.values():
            if name_key(player.name) == key:
                if player.name == self.state.owner:
                    raise UnoError("not_allowed", "To go yourself, leave the table.")
                self._dismiss(player, f"{self.state.owner} removed you from the table.")
                self.leave(player)
                return
        seat = next((seat for seat in self.state.seats if name_key(seat.name) == key), None)
        if seat is None:
            raise invalid("name", f"expected someone at this table, got {quoted(name)}")
        self._refuse_in_match("A bot can be removed")
        self.state.seats.remove(seat)
        self.changed()

    def close(self) -> None:
        for player in self.people.values():
            self._dismiss(player, "The server closed your table.")
            player.table = None
        self.people, self.audience = {}, []
        self.game = None
        self._alarm.close()
        self.lobby.forget(self)
        log.info("Closed %s.", self)

    def _dismiss(self, player: Player, why: str) -> None:
        if player.connection:
            self.post.send(player.connection, messages.Removed(why))

    def _bot_name(self) -> str:
        taken = {name_key(name) for name in (*self.people, *(s.name for s in self.state.seats))}
        names = (f"{name}{n or ''}" for n in range(limits.SPECTATORS) for name in _BOT_NAMES)
        return next(name for name in names if name_key(name) not in taken)

    # Setting up.

    def add_bot(self, level: str) -> None:
        self._refuse_in_match("A bot can be added")
        self._refuse_if_full()
        self.state.seats.append(Seat(self._bot_name(), level, ready=True))
        self.changed()

    def configure(self, rules: Rules | None, clock: Clock | None) -> None:
        state = self.state
        self._refuse_in_match("The rules can be changed")
        if rules and len(state.seats) > max_seats(rules):
            problem = f"expected a size that the deck has for {len(state.seats)} seats"
            raise invalid("rules.hand_size", f"{problem}, got {rules.hand_size}")
        state.rules, state.clock = rules or state.rules, clock or state.clock
        self._revise()

    def _revise(self) -> None:
        self.state.revision += 1
        for seat in self.state.seats:
            seat.ready = seat.level is not None
        self.changed()

    def agree(self, seat: int, revision: int) -> None:
        self._refuse_if_revised(revision)
        if not self.state.seats[seat].ready:
            self.state.seats[seat].ready = True
            self.changed()

    def start(self, player: Player, revision: int | None) -> None:
        state = self.state
        self._refuse_in_match("A match can be started")
        if revision is not None:
            self._refuse_if_revised(revision)
        if len(state.seats) < MIN_SEATS:
            raise UnoError("not_ready", "A match takes two. Wait for someone, or add a bot.")
        if missing := [s.name for s in state.seats if not s.ready and s.name != player.name]:
            raise UnoError("not_ready", f"Still waiting for {listed(missing)} to agree.")
        for seat in state.seats:
            seat.ready = True
        match, news = new_match(state.rules, len(state.seats), self.lobby.new_seed(), state.turn)
        state.game = GameState(match, [state.clock.bank_ms] * len(state.seats))
        self.game = Game(self, state.game)
        self.game.run_clocks()
        log.info("A match began at %s: %s.", self, listed(seat.name for seat in state.seats))
        self.changed()
        self.game.publish(news)

    def finish(self, match: Match) -> None:
        assert isinstance(match.decision, MatchOver)
        state, winners = self.state, match.decision.winners
        names = [seat.name for seat in state.seats]
        info = MatchInfo(
            id=0,
            table=state.name,
            ended=round(self.lobby.wall() * 1000),
            names=names,
            bots=[seat.level is not None for seat in state.seats],
            scores=match.scores,
            winners=winners,
            rounds=match.round,
            rules=match.rules,
        )
        self.post.changes().finished.append(Finished(state.id, state.seq, info))
        log.info("%s won the match at %s.", listed(names[w] for w in winners) or "Nobody", self)
        self.game = state.game = None
        for seat in state.seats:
            seat.away, seat.timeouts = False, 0
        self._start_grace(limits.GRACE_SECONDS)
        self._revise()

    def _refuse_in_match(self, what: str) -> None:
        if self.game:
            raise UnoError("not_allowed", f"{what} only between matches.")

    def _refuse_if_full(self) -> None:
        size, most = self.state.rules.hand_size, max_seats(self.state.rules)
        if len(self.state.seats) >= most:
            raise UnoError(
                "table_full", f"This table is full: with {size} cards each, it seats {most}."
            )

    def _refuse_if_revised(self, revision: int) -> None:
        if revision != self.state.revision:
            raise UnoError("stale", "The rules have changed since. Read them, and agree again.")

    # Storing and telling.

    def info(self) -> TableInfo:
        state = self.state
        self._info = self._info or TableInfo(
            id=state.id,
            name=state.name,
            owner=state.owner,
            status="playing" if state.game else "open",
            revision=state.revision,
            rules=state.rules,
            clock=state.clock,
            seats=[
                SeatInfo(s.name, bool(s.level), s.ready, self.is_connected(i), s.away, s.level)
                for i, s in enumerate(state.seats)
            ],
            max_seats=max_seats(state.rules),
            spectators=list(state.spectators),
            summary=summary(state.rules, state.clock),
            paused=bool(state.game and state.game.paused),
            takeover=state.takeover,
        )
        return self._info

    def changed(self) -> None:
        """Something in `table` is different: stores it, and tells the table and the lobby."""
        self._info, self.audience = None, self._find_audience()
        self.save()
        for connection, seat in self.audience:
            self.post.send(connection, messages.Table(self.info(), seat))
        self.lobby.refile(self)

    def tell(self, message: messages.Message) -> None:
        frame = encode(message)
        for connection, _ in self.audience:
            self.post.send_frame(connection, frame)

    def save(self, step: bytes | None = None) -> None:
        """`step` is the next update for the match's record."""
        state, changes = self.state, self.post.changes()
        changes.tables[state.id] = self._saved = msgpack.encode(state)
        if step:
            changes.steps.append((state.id, state.seq, step))
        self._arm()

    # Time, and faults.

    def _start_grace(self, seconds: float) -> None:
        lapses = trio.current_time() + seconds
        self._grace = {name: lapses for name, p in self.people.items() if not p.connection}

    def _arm(self) -> None:
        due = self.game.due() if self.game else math.inf
        self._alarm.set_by(min(due, *self._grace.values()) if self._grace else due)

    def _ring(self) -> None:
        now = trio.current_time()
        if any(connection.congested for connection, _ in self.audience):
            self._alarm.set(now + limits.CONGESTED_SECONDS)
            return
        try:
            for name, lapses in list(self._grace.items()):
                if now >= lapses:
                    del self._grace[name]
                    needed = name == self.state.owner or name not in self.state.spectators
                    if not (self.game and needed):
                        self.leave(self.people[name])
            if self.game and self._faults >= _MOST_FAULTS:
                self.game.end()
            elif self.game:
                self.game.tick()
            self._faults = 0
            self._arm()
        except Exception:
            log.exception("A fault at %s.", self)
            self._faults += 1
            if self._faults > _MOST_FAULTS:
                self.close()
                return
            self._alarm.set(now + _RETRY_SECONDS)
            self.tell(
                messages.Notice("fault", "The server failed at this match, and will try again.")
            )
            self.undo()

    def undo(self) -> None:
        """After a fault, which may have left a move half made: back to the match as last told."""
        saved = msgpack.decode(self._saved, type=TableState).game
        if self.game and saved:
            timing, self.state.game = self.game.timing, saved
            self.game = Game(self, saved)
            self.game.timing = timing

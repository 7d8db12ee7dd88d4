"""A table: who is connected to it, what it stores and tells them, and its alarm."""

import logging
import math
from typing import TYPE_CHECKING

import trio

from uno_engine.core.state import Match
from uno_protocol import Update, messages
from uno_protocol.base.errors import not_allowed
from uno_protocol.base.text import listed
from uno_protocol.events import Event
from uno_protocol.game.tables import USUAL_LEVEL, TableInfo
from uno_protocol.wire.codec import encode

from ..config import limits
from ..storage.documents import Finished, GameState, Seat, TableState
from ..storage.steps import Snapshot, restore
from .alarm import Alarm
from .descriptions import free_bot_name, match_info, table_info
from .live_match import Game
from .players import Player
from .updates import Audience

if TYPE_CHECKING:
    from .lobby import Lobby

log = logging.getLogger(__name__)

_MOST_FAULTS = 3  # then the match is ended, which keeps its record
_RETRY_SECONDS = 5


class Table:
    """Every method runs to its end without waiting, so a table handles one thing at a time."""

    def __init__(self, lobby: "Lobby", state: TableState, people: list[Player]) -> None:
        self.lobby = lobby
        self.post = lobby.post
        self.state = state
        self.people = {player.name: player for player in people}  # seated or watching
        self.audience: Audience = {}
        self._grace: dict[str, float] = {}  # when each disconnected person's place lapses
        self._saved = Snapshot(state)
        self._info: TableInfo | None = None
        self._faults = 0  # in a row, in what time does
        self.alarm = Alarm(lobby.nursery, self._ring)
        for player in people:
            player.table = self
        self.game = Game(self, state.game) if state.game else None
        self._start_grace(limits.RESTART_GRACE_SECONDS)
        self.arm()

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

    def _find_audience(self) -> Audience:
        state, people = self.state, self.people
        places: list[tuple[str, int | None]] = [
            (s.name, i) for i, s in enumerate(state.seats) if not s.level
        ]
        places += [(name, None) for name in state.spectators]
        return {there: seat for name, seat in places if (there := people[name].connection)}

    def arrived(self, player: Player) -> None:
        """Someone has joined, or has their connection back."""
        soon = trio.current_time() + limits.GRACE_SECONDS  # cuts short the grace of a restart
        self._grace = {
            n: min(lapses, soon) for n, lapses in self._grace.items() if n != player.name
        }
        if self.game:
            self.game.run_clocks()
            if not self.audience:  # as it was before they came
                self.game.timing.afresh()
        self.changed()
        if self.game:
            self.game.seats_changed()
            if player.connection:
                self.game.catch_up(player.connection)
            self.arm()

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
            state.seats[seat] = Seat(free_bot_name(state), USUAL_LEVEL, ready=True)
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
            self.arm()

    def close(self) -> None:
        for player in self.people.values():
            self.dismiss(player, "The server closed your table.")
            player.table = None
        self.people, self.audience = {}, {}
        self.game = None
        self.alarm.close()
        self.lobby.forget(self)
        log.info("Closed %s.", self)

    def dismiss(self, player: Player, why: str) -> None:
        if player.connection:
            self.post.send(player.connection, messages.Removed(why))

    # Between matches.

    def revise(self) -> None:
        self.state.revision += 1
        for seat in self.state.seats:
            seat.ready = seat.level is not None
        self.changed()

    def finish(self, match: Match) -> None:
        """Straight after its last step has been saved."""
        state = self.state
        info = match_info(state, match, self.lobby.wall())
        changes = self.post.changes()
        changes.finished.append(Finished(state.id, info, changes.steps.pop(state.id)))
        winners = listed(info.names[seat] for seat in info.winners)
        log.info("%s won the match at %s.", winners or "Nobody", self)
        self.game = state.game = None
        for seat in state.seats:
            seat.away, seat.timeouts = False, 0
        self._start_grace(limits.GRACE_SECONDS)
        self.revise()

    def refuse_in_match(self, what: str) -> None:
        if self.game:
            raise not_allowed(f"{what} only between matches.")

    # Storing and telling.

    def info(self) -> TableInfo:
        self._info = self._info or table_info(self.state, self.is_connected)
        return self._info

    def changed(self) -> None:
        """Something in `table` is different: stores it, and tells the table and the lobby."""
        self._info, self.audience = None, self._find_audience()
        self.save()
        for connection, seat in self.audience.items():
            self.post.send(connection, messages.Table(self.info(), seat))
        self.lobby.refile(self)

    def tell(self, message: messages.Message) -> None:
        self.post.send_frames(dict.fromkeys(self.audience, encode(message)))

    def save(self) -> None:
        self._saved = Snapshot(self.state)
        self.post.changes().tables[self.state.id] = self._saved.state
        self.arm()

    def save_step(self, game: GameState, update: Update, events: list[Event]) -> None:
        """After a change to the match alone, with the update that a spectator gets of it."""
        step = self._saved.step_to(game, update, events)
        if game.match.draw_pile is not self._saved.draw_pile:
            self.save()
        self._saved.step = step
        self.post.changes().steps.setdefault(self.state.id, []).append(step)

    # Time, and faults.

    def _start_grace(self, seconds: float) -> None:
        lapses = trio.current_time() + seconds
        self._grace = {name: lapses for name, p in self.people.items() if not p.connection}

    def arm(self) -> None:
        due = self.game.due() if self.game else math.inf
        self.alarm.set_by(min(due, *self._grace.values()) if self._grace else due)

    def _ring(self) -> None:
        now = trio.current_time()
        if any(map(self.post.is_congested, self.audience)):
            self.alarm.set(now + limits.CONGESTED_SECONDS)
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
            self.arm()
        except Exception:
            log.exception("A fault at %s.", self)
            self._faults += 1
            if self._faults > _MOST_FAULTS:
                self.close()
                return
            self.alarm.set(now + _RETRY_SECONDS)
            self.tell(
                messages.Notice("fault", "The server failed at this match, and will try again.")
            )
            self.undo()

    def undo(self) -> None:
        """After a fault, which may have left a move half made: back to the match as last told."""
        saved = restore(self._saved.state, self._saved.step).game
        if self.game and saved:
            self.state.game = saved
            self.game = Game(self, saved, self.game.timing)

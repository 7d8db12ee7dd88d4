"""What the client knows of a server, and what it asks of it."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec.structs import replace

from uno_protocol import Move
from uno_protocol import events as e
from uno_protocol import messages as m
from uno_protocol import requests as r
from uno_protocol.base.address import Address
from uno_protocol.game.descriptions import DESCRIBE
from uno_protocol.game.rules import MIN_SEATS
from uno_protocol.game.tables import MatchInfo, OfferInfo, Standing, TableInfo
from uno_protocol.setup.options import Value, changed

from .board import Board, Replay
from .deck import Deck
from .missed import Missed
from .news import News, Note


class Session:
    def __init__(
        self, address: Address, info: m.Info, send: Callable[[r.Request], int | None], role: str
    ) -> None:
        self.address = address
        self.info = info
        self.role = role  # how this client came: join, host, solo, learn or replay
        self.name = ""
        self.only_watching = False
        self.offline: str | None = None  # why, until what is known is current again
        self.is_quiet = False  # the link is up, but the server has not answered for a while
        self.warning: str | None = None
        self.problem: str | None = None  # the last refusal, until it is taken
        self.server_stopping = False
        self.news: list[News] = []  # until it is taken
        self.tables: m.Tables | None = None
        self.offers: list[OfferInfo] = []  # programs that an owner can invite
        self.description = m.Description([], {})  # empty until it has come
        self.here: m.Table | None = None  # the newest push about this player's table
        self.here_received = 0.0
        self.deck = Deck()
        self.missed = Missed()
        self.reactions: dict[str, tuple[m.Reaction, float]] = {}  # each name's last, and when
        self.own_setup: r.Request | None = None  # of a new table, which is no news
        self.board: Board | None = None  # stays after a match, to show its result
        self.accusation: m.Accusation | None = None
        self.accusation_received = 0.0
        self.has_accused = False  # in this round
        self.rest_until = 0.0  # after being rate limited
        # The hand that a challenge showed, until this player's next move.
        self.challenge: e.HandShown | None = None
        self.fresh_cards: list[str] = []  # just drawn
        self.covered_color: str | None = None  # in force before the top card was played
        self.wants_to_start = False
        self.matches: list[MatchInfo] | None = None
        self.standings: list[Standing] | None = None
        self.new_matches: list[MatchInfo] | None = None  # until they are taken
        self.new_standings: list[Standing] | None = None  # the same
        self.replay: Replay | None = None
        self.pending: dict[int, r.Request] = {}  # by id
        self._send = send

    # What it knows.

    @property
    def describes(self) -> bool:
        """A released server does not, and it lacks every request that came with `describe`."""
        return DESCRIBE in self.info.features

    @property
    def table(self) -> TableInfo | None:
        return self.here.table if self.here else None

    @property
    def seat(self) -> int | None:
        return self.here.seat if self.here else None

    @property
    def teams(self) -> list[list[int]]:
        return self.here.teams if self.here else []

    @property
    def offenses(self) -> dict[str, str]:
        return self.here.offenses if self.here else {}

    @property
    def is_owner(self) -> bool:
        return self.table is not None and self.table.owner == self.name

    @property
    def in_match(self) -> bool:
        return self.table is not None and self.table.status == "playing"

    @property
    def is_away(self) -> bool:
        return self.table is not None and self.seat is not None and self.table.seats[self.seat].away

    @property
    def my_turn(self) -> bool:
        view = self.board.view if self.board and not self.offline else None
        return bool(view and view.moves and view.seat in view.waiting)

    @property
    def busy(self) -> bool:
        """Whether a request is still unanswered."""
        return bool(self.pending)

    @property
    def moving(self) -> bool:
        return any(isinstance(q, r.MakeMove) and not q.move.is_call for q in self.pending.values())

    @property
    def can_vote(self) -> bool:
        return self.accusation is not None and self.seat in self.accusation.waiting

    @property
    def can_resume(self) -> bool:
        table = self.table
        if table is None or not table.paused:
            return False
        # Whether an owner without a seat is connected, only the server knows.
        owner_here = any(seat.name == table.owner and seat.connected for seat in table.seats)
        return self.is_owner or (not owner_here and self.seat is not None)

    @property
    def can_sit(self) -> bool:
        return self.table is not None and self.seat is None and has_room(self.table)

    @property
    def is_starting(self) -> bool:
        """Someone has asked to start, and the match waits for the rest to agree."""
        return self.wants_to_start or bool(self.here and self.here.starts_in_ms is not None)

    @property
    def must_agree(self) -> bool:
        return self.is_starting and self.next_step == "agree"

    @property
    def next_step(self) -> Literal["agree", "start"] | None:
        """What this player can do to bring the next match about."""
        table = self.table
        if table is None or self.in_match:
            return None
        if self.is_owner and not self.is_starting:
            return "start" if len(table.seats) >= MIN_SEATS else None
        if self.seat is None or self.wants_to_start:
            return None
        if not table.seats[self.seat].ready:
            return "agree"
        return "start" if len(table.seats) >= MIN_SEATS and not self.not_ready() else None

    def others(self) -> list[str]:
        """The other people that this client can see on the server."""
        tables = [self.table] if self.table else self.tables.tables if self.tables else []
        names = (
            n for t in tables for n in (*(s.name for s in t.seats if not s.bot), *t.spectators)
        )
        return [name for name in names if name != self.name]

    def not_ready(self) -> list[str]:
        seats = self.table.seats if self.table else []
        return [seat.name for seat in seats if not seat.ready and seat.name != self.name]

    @property
    def addresses(self) -> list[str]:
        """Where other machines can reach this server, likeliest first."""
        if self.role in ("solo", "learn"):
            return []
        is_here = self.address.is_loopback and self.info.addresses
        return self.info.addresses if is_here else [str(self.address)]

    # What it asks for.

    def send(self, request: r.Request) -> None:
        if number := self._send(request):
            self.pending[number] = request
        else:
            self.problem = "Not connected just now."
        match request:  # an earlier answer must not pass for this one's
            case r.GetLeaderboard():
                self.standings = None
            case r.ListMatches(before=None):
                self.matches = None
            case r.GetMatch(page=0):
                self.replay = None

    def move(self, move: Move, *, uno: bool = False) -> None:
        if self.board:
            self.send(r.MakeMove(self.board.view.turn, replace(move, uno=uno and bool(move.card))))
            if not move.is_call:
                self.challenge, self.fresh_cards = None, []

    def proceed(self) -> None:
        """Takes the next step. A released server can't wait to start, so the owner waits here."""
        step = self.next_step
        if self.table and step == "start" and (self.describes or not self.not_ready()):
            self.send(r.Start(self.table.revision, wait=self.describes))
        elif self.table and step:
            self.wants_to_start = step == "start"
            if self.seat is not None:
                self.send(r.Ready(self.table.revision))

    def configure(self, values: Mapping[str, Value]) -> None:
        if table := self.table:
            self.send(r.Configure(*changed(table.rules, table.clock, values, self.description)))

    # What it has to tell, and what it forgets.

    def note(self, text: str) -> None:
        self.news.append(Note(text))

    def take_news(self) -> list[News]:
        news, self.news = self.news, []
        return news

    def take_replies(self) -> tuple[str | None, list[Standing] | None, list[MatchInfo] | None]:
        replies = self.problem, self.new_standings, self.new_matches
        self.problem = self.new_standings = self.new_matches = None
        return replies

    def forget_match(self) -> None:
        self.board = self.accusation = self.challenge = self.covered_color = None
        self.fresh_cards, self.has_accused = [], False


def deals_in(table: TableInfo) -> bool:
    """Whether it is worth asking for a seat in the next round."""
    has_seat = len(table.seats) + len(table.next_round) < table.max_seats
    return table.status == "playing" and table.latecomers and has_seat


def has_room(table: TableInfo) -> bool:
    if table.status == "playing":
        return table.takeover and any(seat.bot for seat in table.seats)
    return len(table.seats) < table.max_seats

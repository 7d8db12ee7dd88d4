"""The front ends' one way to the session: it says what has changed, and does what is chosen."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from uno_protocol import Move
from uno_protocol.requests import Request, Say, SayInLobby
from uno_protocol.setup.options import Value, changed

from ..model.board import Board
from ..model.news import LeftTable
from ..model.session import Session
from .actions import Action, Ask, CloseReplay, CloseResult, Pick, Proceed, StepReplay
from .changes import Changes, Line, Topic, facts, lines_of, urgent
from .happenings import Deed, Headline, deeds_after, headline
from .settings import Setting, settings_of
from .turn import Turn, open_question, turn_of

_SCROLLBACK = 1000


class _Draft(NamedTuple):
    """A move whose color or target is still to be picked."""

    turn: int
    moves: list[Move]
    calls_uno: bool


class Presenter:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.log: deque[Line] = deque(maxlen=_SCROLLBACK)  # of this table
        self.unseen = 0  # of its lines, those that have come since this player's last move
        self.deeds: dict[int, Deed] = {}  # each seat's last
        self.headline: Headline | None = None  # the latest
        self.uno_is_ready = False  # to be called with the next card
        self._draft: _Draft | None = None
        self._unsent: dict[str, Value] = {}  # settings that are still being adjusted
        self._facts: dict[Topic, object] = {}
        self._urgent: set[str] = set()

    # What to show.

    def catch_up(self) -> Changes:
        """Each change is given once."""
        session, lines = self.session, []
        for news in session.take_news():
            if isinstance(news, LeftTable):
                self.log.clear()
                self.deeds, self.headline = {}, None
            elif isinstance(news, Board):
                self.deeds = deeds_after(self.deeds, news.update.events)
                self.headline = headline(news) or self.headline
            told = lines_of(news)
            self.log.extend(line for line in told if line.is_for_log)
            self.unseen += sum(line.is_for_log for line in told)
            lines += told
        before, self._facts = self._facts, facts(session)
        topics = {topic for topic, value in self._facts.items() if value != before.get(topic)}
        was_urgent, self._urgent = self._urgent, urgent(session)
        if "round" in topics:
            self.uno_is_ready = False
        problem, standings, matches = session.take_replies()
        return Changes(topics, lines, problem, bool(was_urgent - self._urgent), standings, matches)

    def turn(self) -> Turn | None:
        """None outside a match."""
        session = self.session
        if not (session.in_match and session.board):
            return None
        return turn_of(session, session.board, self._narrowed())

    def settings(self) -> list[Setting]:
        table, description = self.session.table, self.session.description
        if table is None or not description.options:
            return []
        rules, clock = changed(table.rules, table.clock, self._unsent, description)
        return settings_of(description, rules, clock)

    def _narrowed(self) -> list[Move]:
        """A draft lapses with the decision that it was for."""
        draft, board = self._draft, self.session.board
        if not (draft and board and draft.turn == board.view.turn):
            return []
        return draft.moves if all(move in board.view.moves for move in draft.moves) else []

    # What to do.

    def do(self, action: Action, *, uno: bool = False) -> None:
        """With `uno`, a card is played with a call, which the server ignores unless one is due."""
        session = self.session
        match action.effect:
            case Pick(moves):
                self.pick(moves, uno=uno)
            case Proceed():
                session.proceed()
            case StepReplay(moves, rounds):
                if session.replay:
                    session.replay.step(moves, rounds)
            case CloseReplay():
                session.replay = None
            case CloseResult():
                session.forget_match()
            case Ask():
                raise TypeError("A front end asks for the line, and sends the request.")
            case request:
                session.send(request)

    def pick(self, moves: list[Move], *, uno: bool = False) -> None:
        """Makes the move, or asks what tells these listed moves apart."""
        session, first = self.session, moves[0]
        if self._draft and first in self._narrowed():
            uno = uno or self._draft.calls_uno
        if first.is_call:
            session.move(first)
        elif session.board and open_question(moves):
            self._draft = _Draft(session.board.view.turn, moves, uno)
        elif not session.moving:
            session.move(first, uno=uno or self.uno_is_ready)
            self._draft, self.headline, self.unseen = None, None, 0
            self.uno_is_ready &= first.kind != "play"

    def take_card_back(self) -> None:
        self._draft = None

    def ready_uno(self) -> None:
        self.uno_is_ready = True

    def send(self, request: Request) -> None:
        """For a request that is made of what the player typed."""
        self.session.send(request)

    def note(self, text: str) -> None:
        self.log.append(Line("notice", text))

    def say(self, text: str) -> None:
        is_in_lobby = self.session.table is None and self.session.describes
        self.session.send(SayInLobby(text) if is_in_lobby else Say(text))

    def adjust(self, values: Mapping[str, Value]) -> None:
        """Shows them to this player alone, so that the others hear only where they come to rest."""
        self._unsent |= values

    def configure(self, values: Mapping[str, Value]) -> None:
        """Sends these, with any that have been adjusted."""
        wanted, self._unsent = {**self._unsent, **values}, {}
        if wanted:
            self.session.configure(wanted)

"""A session as a dialog: news and questions out, typed lines in. It does no I/O of its own."""

import math
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from uno_protocol import Move
from uno_protocol import requests as r
from uno_protocol.base.text import counted, quoted
from uno_protocol.setup.options import parse_int

from ..model.plan import Profile
from ..presenter import words
from ..presenter.actions import Action, Ask
from ..presenter.presenter import Presenter
from ..presenter.results import skipping_break
from ..presenter.turn import about_card
from . import commands, move_parsing, questions, reports

# A number that comes this soon after its move was withdrawn was meant for that move.
_REACTION_SECONDS = 1.0
_WARNING_SECONDS = 10  # before the server moves for the player, or half their time if that is less


class Dialog:
    def __init__(
        self,
        presenter: Presenter,
        profile: Profile,
        say: Callable[[str], None],
        clock: Callable[[], float],
    ) -> None:
        self.session = presenter.session
        self._presenter = presenter
        self._profile = profile
        self._say = say
        self._clock = clock
        self._question: questions.Numbered | None = None  # None while a reply is awaited
        self._asked: Ask | None = None  # what the next line answers
        self._to_confirm: Action | None = None  # by the next line
        self._printed: object = None  # the key of the last question
        self._unanswered: list[Action] = []  # its choices, if they are moves
        self._withdrawn: list[tuple[float, list[Action]]] = []  # earlier ones, and when
        self._news: list[str] = []  # the last that there was
        self._warned: int | None = None  # the last turn whose time was warned of

    # Out.

    def report(self) -> None:
        """Says whatever is new."""
        news = list(reports.news(self.session, self._presenter.catch_up()))
        self._tell(news)
        self._news = news or self._news
        self._question = None
        if not self.session.busy:
            self._ask(questions.current(self._presenter))

    def mind_the_time(self) -> float:
        """Warns if the player's time is nearly up. Gives the seconds until that will be due."""
        board = self.session.board
        if not (board and self.session.my_turn) or self._warned == board.view.turn:
            return math.inf
        at_first, now = board.time_left(board.received), board.time_left(self._clock())
        if not (at_first and now) or board.stopped:
            return math.inf
        left = now[0] + (now[1] or 0)
        due = left - min(_WARNING_SECONDS, (at_first[0] + (at_first[1] or 0)) / 2)
        if due > 0:
            return due
        self._warned = board.view.turn
        self._say(f"{counted(round(left), 'second')} left.")
        return math.inf

    def _ask(self, question: questions.Numbered | None) -> None:
        self._question, key = question, question and question.key
        if key == self._printed:
            return
        if self._unanswered:
            self._withdrawn = [*self._just_withdrawn(), (self._clock(), self._unanswered)]
        self._printed, self._unanswered = key, [each for each in self._choices if each.moves]
        if question:
            self._tell(question.lines)
            for number, choice in enumerate(question.choices, 1):
                self._say(
                    f"  {number}. {choice.label}" + f". {choice.warning}" * bool(choice.warning)
                )

    def _just_withdrawn(self) -> list[tuple[float, list[Action]]]:
        return [each for each in self._withdrawn if self._clock() < each[0] + _REACTION_SECONDS]

    def _tell(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._say(line)

    # In.

    @property
    def _choices(self) -> list[Action]:
        return self._question.choices if self._question else []

    @property
    def _narrowed(self) -> list[Move]:
        """The moves that are left, while a card's color or target is asked."""
        is_follow_up = self._question and self._question.is_follow_up
        return [move for choice in self._choices for move in choice.moves] if is_follow_up else []

    @property
    def is_asking(self) -> bool:
        return bool(self._choices or self._asked)

    def is_ready_for(self, line: str) -> bool:
        """A move in words is not meant for the question that is asked between rounds."""
        is_in_words = bool(line.strip()) and not line.strip().isdecimal()
        return self.is_asking and not (is_in_words and skipping_break(self.session))

    def complete(self, text: str) -> tuple[str, list[str]]:
        moves = [move for choice in self._choices for move in choice.moves]
        if (turn := self._presenter.turn()) and turn.question and self._narrowed:
            names = [answer.label for answer in turn.question.answers]
        else:
            name = self.session.deck.name
            names = [name(m.card).lower() if m.card else m.color or m.kind for m in moves]
        return commands.complete(self.session, text, names)

    def take(self, line: str) -> None:
        try:
            self._take(line.strip())
        except ValueError as error:
            self._say(words.sentence(str(error)))
        self.report()

    def _take(self, line: str) -> None:
        asked, self._asked = self._asked, None
        to_confirm, self._to_confirm = self._to_confirm, None
        if asked:
            self._presenter.send(asked.request(line))
            return
        line = commands.without_slash(line)
        word, _, rest = line.partition(" ")
        if word.lower() in commands.HELPS:
            self._tell(commands.help_lines(self.session))
        elif line.lower() == "repeat":
            self._tell(self._news)
            self._ask_again()
        elif line and (action := commands.offered(self.session, line)):
            # A person may mean their turn by `end`. A script means what it says.
            if action.is_final and self._profile.by_ear and action != to_confirm:
                self._to_confirm = action
                self._say(f"{action.label}? {action.help}".rstrip())
                self._say(f"Type {action.name} again to do so.")
            else:
                self._do(action)
        elif rest and (asked := commands.asking(self.session, word)):
            self._presenter.send(asked.request(rest.strip()))
        elif command := commands.COMMANDS.get(word.lower()):
            if command.needs_text and not rest:
                raise ValueError(f"Type {word.lower()} {command.takes}")
            result = command.run(self._presenter, rest.strip())
            if isinstance(result, r.ListTables):
                self._ask_again()
            if isinstance(result, r.Request):
                self._presenter.send(result)
            else:
                self._tell(result or [])
        else:
            self._answer(line)

    def _do(self, action: Action) -> None:
        if isinstance(action.effect, Ask):
            self._asked = action.effect
            self._say(f"{action.effect.what}:")
        else:
            self._presenter.do(action)

    def _ask_again(self) -> None:
        self._printed, self._unanswered, self._withdrawn = None, [], []

    def _answer(self, line: str) -> None:
        text = re.sub(r"(?i)^uno!?\s+|\s+uno!?$", "", line)
        if text and not text.isdecimal():
            moves = self._typed_moves(text)
        elif not (moves := (choice := self._numbered(text or "1")).moves):
            self._do(choice)
        if moves:
            if text != line and moves[0].card:
                self._presenter.ready_uno()
            self._unanswered, self._withdrawn = [], []
            self._presenter.pick(moves, uno=not (line or self._profile.manual_uno))

    def _numbered(self, number: str) -> Action:
        if not self._choices:
            raise ValueError("There is nothing to choose just now")
        index = parse_int(number, 1, len(self._choices)) - 1
        choice = self._choices[index]
        meant = [old[index] for _, old in self._just_withdrawn() if index < len(old)]
        if choice.moves and any(old.moves != choice.moves for old in meant):
            self._ask_again()
            raise ValueError("The choices changed just as you answered. Pick again")
        return choice

    def _typed_moves(self, text: str) -> list[Move]:
        turn, board = self._presenter.turn(), self.session.board
        if turn and board and not self.session.offline:
            listed = [] if self.session.moving else board.view.moves
            moves = move_parsing.matching(text, self._narrowed, board, answering=True)
            if moves := moves or move_parsing.matching(text, listed, board, answering=False):
                return moves
        if not (
            turn and board and (move_parsing.looks_like_move(text, board.deck) or self._narrowed)
        ):
            close = get_close_matches(text.lower(), commands.known_words(self.session), n=1)
            tips = " or ".join(dict.fromkeys([*close, "help"]))
            raise ValueError(f"{quoted(text)} does nothing now. Try {tips}")
        if self.session.offline:
            raise ValueError("Not connected just now")
        if move_parsing.is_uno(text):
            self._presenter.ready_uno()
            self._say("UNO will be called with your next card, if it is due.")
            return []
        cards = move_parsing.named_cards(text, board.deck)
        held = [card for card in cards if card in board.view.hand]
        if cards and not held:
            raise ValueError(f"You hold no {board.deck.name(cards[0])}")
        if not turn.is_mine:
            raise ValueError("It is not your turn")
        if held and held[0] in board.view.reasons:
            raise ValueError(about_card(board, held[0]))
        raise ValueError("That is not among your choices")

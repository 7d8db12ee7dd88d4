"""A session as a dialog: news and questions out, typed lines in. It does no I/O of its own."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from itertools import islice

from uno_protocol import Move
from uno_protocol import requests as r
from uno_protocol.base.text import quoted
from uno_protocol.setup.options import parse_int

from ..model.plan import Profile
from ..model.session import Session
from ..presenter import choosing, words
from . import commands, questions, reports, typed


class Dialog:
    def __init__(self, session: Session, profile: Profile, say: Callable[[str], None]) -> None:
        self.session = session
        self.question: questions.Question | None = None
        self._profile = profile
        self._say = say
        self._lines_said = 0
        self._seen: dict[str, object] = {}
        self._narrowed: list[Move] = []
        self._uno = False  # to call with the next card

    # Out.

    def report(self) -> None:
        """Says whatever is new."""
        session = self.session
        unsaid = session.lines_logged - self._lines_said
        self._lines_said = session.lines_logged
        table, board = session.table, session.board
        if table and self._is_new("table", table.id):
            self._say(f"You are {session.name}, at {table.name}. Type help to see what you can do.")
            if line := session.join_line():
                also = " (and the password)" * session.info.needs_password
                self._say(f"Others can join with: {line}{also}")
            self._tell(reports.players(session))
        if table and self._is_new("rules", (table.id, table.summary)):
            self._tell(reports.rules(session))
        for line_ in islice(session.log, max(len(session.log) - unsaid, 0), None):
            self._say(f"[chat] {line_.text}" if line_.kind == "chat" else line_.text)
        if board and self._is_new("round", (table and table.revision, board.view.round)):
            self._uno = False
        if board and self._is_new("turn", board.view.turn):
            self._narrowed = []
            if board.view.phase in ("round_over", "match_over"):
                self._say(reports.scores(board))
        if (
            self._is_new("vote", session.accusation and session.accusation.number)
            and session.can_vote
        ):
            self._say("Type guilty or innocent.")
        if self._is_new("away", session.is_away) and session.is_away:
            self._say("Make any move, or type back, to take your seat back.")
        if session.standings is not None:
            self._tell(reports.leaderboard(session))
        if session.matches is not None:
            self._tell(reports.matches(session))
        if session.problem:
            self._say(session.problem)
        session.standings = session.matches = session.problem = None
        self._ask()

    def _ask(self) -> None:
        if self.session.busy:
            self.question = None
            return
        self.question = question = questions.current(self.session, self._narrowed)
        if self._is_new("question", question and question.key) and question:
            self._tell(question.lines)
            self._tell(f"  {n}. {choice.label}" for n, choice in enumerate(question.choices, 1))

    def _is_new(self, what: str, value: object) -> bool:
        is_new = self._seen.get(what) != value
        self._seen[what] = value
        return is_new

    def _tell(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._say(line)

    # In.

    @property
    def is_asking(self) -> bool:
        return bool(self.question and self.question.choices)

    def complete(self, text: str) -> tuple[str, list[str]]:
        choices = self.question.choices if self.question else []
        moves = [move for choice in choices for move in choice.moves or []]
        names = [words.card_name(m.card).lower() if m.card else m.color or m.kind for m in moves]
        answers = [choice.label.partition(" (")[0] for choice in choices if self._narrowed]
        return commands.complete(self.session, text, answers or names)

    def take(self, line: str) -> None:
        try:
            self._take(line.strip())
        except ValueError as error:
            self._say(words.sentence(str(error)))
        self.report()

    def _take(self, line: str) -> None:
        word, _, rest = line.removeprefix("/").partition(" ")
        if word.lower() in ("help", "?"):
            self._tell(commands.help_lines(self.session))
        elif command := commands.COMMANDS.get(word.lower()):
            if word.lower() == "tables":
                self._seen.pop("question", None)
            result = command.run(self.session, rest.strip())
            if isinstance(result, r.Request):
                self.session.send(result)
            else:
                self._tell(result or [])
        elif line and (request := commands.offered(self.session, line)):
            self.session.send(request)
        else:
            self._answer(line)

    def _answer(self, line: str) -> None:
        choices = self.question.choices if self.question else []
        text = re.sub(r"(?i)^uno!?\s+|\s+uno!?$", "", line)
        calls = text != line or (not line and not self._profile.manual_uno)
        if not text or text.isdecimal():
            if not choices:
                raise ValueError("There is nothing to choose just now")
            choice = choices[parse_int(text or "1", 1, len(choices)) - 1]
            if choice.act:
                choice.act()
            moves = choice.moves or []
        else:
            moves = self._typed_moves(text)
        if moves:
            self._uno = self._uno or (calls and bool(moves[0].card))
            self._narrow(moves)

    def _typed_moves(self, text: str) -> list[Move]:
        board = self.session.board if self.session.in_match else None
        if board is None or (not typed.looks_like_move(text) and not self._narrowed):
            close = get_close_matches(text.lower(), commands.COMMANDS, n=1)
            raise ValueError(
                f"{quoted(text)} does nothing now. Try {' or '.join([*close, 'help'])}"
            )
        listed = [] if self.session.moving else board.view.moves
        narrowed = self._narrowed
        moves = typed.matching(text, narrowed, board.names, answering=True) or typed.matching(
            text, listed, board.names, answering=False
        )
        if moves:
            return moves
        if typed.squeezed(text) in ("uno", "u"):
            self._uno = True
            self._say("UNO will be called with your next card, if it is due.")
            return []
        card = typed.named_card(text)
        if card and card not in board.view.hand:
            raise ValueError(f"You hold no {words.card_name(card)}")
        if not self.session.my_turn:
            raise ValueError("It is not your turn")
        raise ValueError(f"{words.card_name(card) if card else 'That'} is not among your choices")

    def _narrow(self, moves: list[Move]) -> None:
        if moves[0].is_call:
            self.session.move(moves[0])
        elif choosing.open_question(moves):
            self._narrowed = moves
        else:
            self.session.move(moves[0], uno=self._uno)
            self._narrowed, self._uno = [], self._uno and moves[0].kind != "play"

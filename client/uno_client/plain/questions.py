"""What the presenter offers now, as a question with numbered choices."""

from dataclasses import dataclass, field, replace

from ..model.board import Board
from ..model.session import Session
from ..presenter import results, waiting
from ..presenter.actions import Action
from ..presenter.presenter import Presenter
from ..presenter.turn import Question, Turn
from . import reports

_REPLAY = [results.NEXT_MOVE, results.PREVIOUS_MOVE, results.NEXT_ROUND, results.CLOSE_REPLAY]


@dataclass(frozen=True)
class Numbered:
    key: object  # it is asked again only when this changes
    lines: list[str]
    choices: list[Action] = field(default_factory=list)  # Enter takes the first
    is_follow_up: bool = False  # about the card that has been picked


def current(presenter: Presenter) -> Numbered | None:
    session = presenter.session
    if session.offline:
        return None
    if (replay := session.replay) and not session.my_turn:
        lines = [*results.replayed(replay, 1), *reports.position(replay.board())]
        return Numbered(("replay", replay.match.id, replay.position), lines, _REPLAY)
    if session.table is None:
        return _lobby(session) if session.tables else None
    if not session.in_match:
        return _waiting_room(waiting.waiting_at(session, session.table), session.table.revision)
    if skip := results.skipping_break(session):
        return Numbered(("break", session.board and session.board.view.round), [], [skip])
    turn = presenter.turn()
    if not (turn and turn.actions and session.board):
        return None
    if turn.question and turn.question.card:
        return _follow_up(turn.question, session.board)
    return _moves(turn, session.board)


def _labels(choices: list[Action]) -> list[str]:
    return [choice.label for choice in choices]


def _lobby(session: Session) -> Numbered:
    choices = [
        replace(enter, label=f"{enter.name} table {table.id}, {table.name} ({enter.detail})")
        for table, enter, _ in waiting.listed_tables(session)
    ]
    choices.append(replace(waiting.NEW_TABLE, label=waiting.NEW_TABLE.label.lower()))
    lines = [f"You are {session.name}, in the lobby of {session.info.name}."]
    if not session.only_watching:
        choices.sort(key=lambda choice: choice.name == "watch")
    lines += [waiting.NO_SEAT] * waiting.finds_no_seat(session)
    return Numbered(_labels(choices), lines, choices)


def _waiting_room(room: waiting.Waiting, revision: int) -> Numbered:
    lines = [] if room.step else [f"Waiting for {room.awaited}."]
    lines += ["Type start to begin in 30 seconds, with whoever has agreed."] * bool(room.hurry)
    choices = [room.step.action, *room.others] if room.step else room.others
    return Numbered((revision, lines, _labels(choices)), lines, choices)


def _moves(turn: Turn, board: Board) -> Numbered:
    lines = []
    if turn.is_mine:
        lines = [*reports.position(board), turn.prompt + reports.time_left(board)]
        lines += [turn.reminder] * bool(turn.reminder)
        if turn.uno_is_near and turn.cards:
            lines.append('Add "uno" to call it with the card, as in "1 uno".')
    key = board.view.turn, _labels(turn.actions), len(board.view.hand)
    return Numbered(key, lines, turn.actions)


def _follow_up(question: Question, board: Board) -> Numbered:
    choices = sorted(question.answers, key=lambda answer: answer is not question.suggested)
    if question.about == "target":
        choices = [replace(each, label=f"{each.label} ({each.detail})") for each in choices]
    line = "Which color?" if question.about == "color" else "Who?"
    return Numbered((board.view.turn, choices), [line], choices, is_follow_up=True)

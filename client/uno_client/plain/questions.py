"""The question that is open now, with its numbered choices."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from uno_protocol import Move
from uno_protocol import requests as r
from uno_protocol.base.text import counted

from ..model.board import Board
from ..model.session import Session, has_room
from ..presenter import choosing, words
from ..presenter.narration import narrate
from . import reports


class Choice(NamedTuple):
    label: str
    act: Callable[[], None] | None = None
    moves: list[Move] | None = None


@dataclass
class Question:
    key: object  # it is asked again only when this changes
    lines: list[str]
    choices: list[Choice] = field(default_factory=list)  # Enter takes the first


def current(session: Session, narrowed: list[Move]) -> Question | None:
    if session.offline:
        return None
    if (replay := session.replay) and not session.my_turn:
        board = replay.board()
        lines = [
            *(line.text for line in list(board.log)[-_told(board) :]),
            *reports.position(board),
        ]
        choices = [
            Choice("next move", partial(replay.step, 1)),
            Choice("previous move", partial(replay.step, -1)),
            Choice("next round", partial(replay.step_round, 1)),
            Choice("close the replay", partial(setattr, session, "replay", None)),
        ]
        return Question(("replay", replay.position), lines, choices)
    if session.table is None:
        return _lobby(session)
    if not session.in_match:
        return _waiting_room(session)
    if session.board and session.board.view.moves:
        return _narrowing(session.board, narrowed) if narrowed else _moves(session, session.board)
    return None


def _told(board: Board) -> int:
    return max(len(narrate(board.update.events, board.names)), 1)


def _lobby(session: Session) -> Question | None:
    if session.tables is None:
        return None
    choices = [
        Choice(
            f"{'join' if session.would_sit(t) else 'watch'} table {t.id}, "
            f"{t.name} ({words.table_line(t)})",
            partial(session.join, t),
        )
        for t in session.tables.tables
    ]
    choices.append(Choice("open a new table", partial(session.send, r.CreateTable())))
    lines = [f"You are {session.name}, in the lobby of {session.info.name}."]
    return Question([choice.label for choice in choices], lines, choices)


def _waiting_room(session: Session) -> Question:
    table = session.table
    assert table
    lines, choices = [], []
    missing, step = session.not_ready(), session.next_step
    if step == "start":
        again = "play again" if session.board else "start the match"
        choices.append(
            Choice(again + (" once all have agreed" if missing else ""), session.proceed)
        )
    elif step == "agree":
        choices.append(Choice("agree to the rules", session.proceed))
    else:
        lines.append(f"Waiting for {session.awaited()}.")
    if session.can_sit:
        choices.append(Choice("take a seat", partial(session.send, r.JoinTable(table.id))))
    if session.is_owner and has_room(table) and not session.wants_to_start:
        choices.append(Choice("add a bot", partial(session.send, r.AddBot())))
    return Question((table.revision, lines, [choice.label for choice in choices]), lines, choices)


def _moves(session: Session, board: Board) -> Question:
    view, names = board.view, board.names
    groups: dict[str, list[Move]] = {}
    first = choosing.suggested_card(view)
    cards = choosing.playable_cards(view)

    def rank(move: Move) -> tuple[bool, bool, int]:
        if move.kind == "color":
            return True, True, -choosing.held(view, move.color)
        if view.phase == "joke":
            return not move.is_call, move.kind != "pass", 0
        place = cards.index(move.card) if move.card else len(cards)
        return not move.is_call, move.card != first, place

    for move in sorted(view.moves, key=rank):
        groups.setdefault(words.move_name(move, view, names), []).append(move)
    lines = []
    if session.my_turn:
        lines = [*reports.position(board), words.decision(view) + reports.time_left(board)]
        if len(view.hand) == 2 and cards:
            lines.append('Add "uno" to call it with the card, as in "1 uno".')
    choices = [Choice(label, moves=moves) for label, moves in groups.items()]
    return Question((view.turn, list(groups), len(view.hand)), lines, choices)


def _narrowing(board: Board, moves: list[Move]) -> Question:
    question = choosing.open_question(moves)
    assert question
    best = choosing.suggested(board.view, moves)
    choices = []
    for answer, left in sorted(
        choosing.answers(moves, question).items(), key=lambda a: best not in a[1]
    ):
        if isinstance(answer, int):
            answer = f"{board.names[answer]} ({counted(board.view.counts[answer], 'card')})"
        choices.append(Choice(answer, moves=left))
    return Question(
        (board.view.turn, moves), ["Which color?" if question == "color" else "Who?"], choices
    )

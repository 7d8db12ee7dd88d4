"""The listed moves as a person picks among them: a card, its color, its target. No rule is here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from uno_protocol import Move, View
from uno_protocol.base.text import counted

from ..model.board import Board
from ..model.session import Session
from . import words
from .actions import Action, Pick
from .cards import card_name, color_of, in_order


@dataclass(frozen=True)
class Question:
    """A choice that is not made by pointing at a card."""

    about: Literal["color", "target", "move"]
    title: str
    prompt: str
    answers: list[Action]
    suggested: Action
    help: str = ""
    card: str | None = None  # that has been picked already, and can be taken back


@dataclass(frozen=True)
class Turn:
    """What the player can do in the match, on turn or off it."""

    prompt: str
    is_mine: bool = False
    calls: list[Action] = field(default_factory=list)  # UNO and catches, beside any decision
    cards: list[Action] = field(default_factory=list)  # in the hand's order; off turn, jumping in
    others: list[Action] = field(default_factory=list)
    suggested: Action | None = None  # one of `cards` or `others`
    question: Question | None = None
    fresh_cards: list[str] = field(default_factory=list)  # just drawn
    uno_is_near: bool = False  # one more card leaves one

    @property
    def actions(self) -> list[Action]:
        """All of them: the urgent ones first, and then the suggested one."""
        rest = sorted([*self.cards, *self.others], key=lambda action: action is not self.suggested)
        return [*self.calls, *rest]


def turn_of(session: Session, board: Board, narrowed: Sequence[Move]) -> Turn:
    """`narrowed` are the moves that are left while a card's color or target is asked."""
    view = board.view
    waiting = words.waiting_for(view, board.names)
    if session.offline:
        return Turn(waiting)
    calls = [_call(move, board) for move in view.moves if move.is_call]
    places = {card: place for place, card in enumerate(in_order(view.hand))}
    cards = _grouped((move for move in view.moves if move.card), board)
    cards.sort(key=lambda action: places.get(action.card or "", len(places)))
    others = _grouped((move for move in view.moves if not (move.card or move.is_call)), board)
    opening_colors = [move for move in view.moves if move.kind == "color"]
    if opening_colors:
        others.sort(key=lambda action: -_held(view, action.moves[0].color))
    suggested = _suggested(view, cards, others)
    prompt = words.decision(view) if session.my_turn else waiting
    if cards and not session.my_turn:
        prompt = f"You can jump in with {card_name(view.top)}"
    question = None
    if narrowed or opening_colors:
        question = _color_or_target(narrowed or opening_colors, board)
    elif suggested and session.my_turn and not cards and [a.name for a in others] != ["draw"]:
        title, advice = words.dilemma(view, session.covered_color)
        question = Question("move", title, prompt, others, suggested, advice)
    return Turn(
        prompt,
        is_mine=session.my_turn,
        calls=calls,
        cards=cards,
        others=others,
        suggested=suggested,
        question=question,
        fresh_cards=[view.drawn] if view.drawn else session.fresh_cards,
        uno_is_near=len(view.hand) == 2,
    )


def open_question(moves: Sequence[Move]) -> Literal["color", "target"] | None:
    """What still tells these moves apart."""
    if len({move.color for move in moves}) > 1:
        return "color"
    return "target" if len({move.target for move in moves}) > 1 else None


def _call(move: Move, board: Board) -> Action:
    label = words.move_name(move, board.view, board.names)
    return Action(move.kind, label, Pick([move]), words.call_alert(move, board.names))


def _grouped(moves: Iterable[Move], board: Board) -> list[Action]:
    """Moves with the same label are one action."""
    groups: dict[str, list[Move]] = {}
    for move in moves:
        groups.setdefault(words.move_name(move, board.view, board.names), []).append(move)
    return [Action(group[0].kind, label, Pick(group)) for label, group in groups.items()]


def _suggested(view: View, cards: list[Action], others: list[Action]) -> Action | None:
    """A wild card only if no other is listed, and a card before any other move."""
    colored = [action for action in cards if color_of(action.card or "")]
    if view.phase == "discard":
        colored.reverse()  # the action cards, which cost most, come last in a color
    mildest = [action for action in others if action.name == "pass"]
    return next(iter([*colored, *cards, *mildest, *others]), None)


def _held(view: View, color: str | None) -> int:
    return sum(color_of(card) == color for card in view.hand)


def _color_or_target(moves: Sequence[Move], board: Board) -> Question:
    """Suggests the color that is held most, and the smallest hand."""
    view, about = board.view, open_question(moves) or "color"
    groups: dict[object, list[Move]] = {}
    for move in moves:
        groups.setdefault(getattr(move, about), []).append(move)
    answers = [_answer(about, group, board) for group in groups.values()]
    best = max(
        moves,
        key=lambda m: (_held(view, m.color), 0 if m.target is None else -view.counts[m.target]),
    )
    title = "Pick a color" if about == "color" else "Pick a player"
    prompt = f"{title} for your {card_name(best.card)}." if best.card else f"{title} to open with."
    suggested = next(answer for answer in answers if best in answer.moves)
    return Question(about, title, prompt, answers, suggested, card=best.card)


def _answer(about: str, moves: list[Move], board: Board) -> Action:
    color, target = moves[0].color, moves[0].target
    if about == "color" and color:
        return Action(color, color, Pick(moves), detail=f"you hold {_held(board.view, color)}")
    if about == "target" and target is not None:
        count = counted(board.view.counts[target], "card")
        return Action("target", board.names[target], Pick(moves), detail=count)
    return Action("none", "none", Pick(moves))

"""The listed moves as a person picks among them: a card, its color, its target. No rule is here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from uno_protocol import Move
from uno_protocol.base.text import counted

from ..model.board import Board
from ..model.session import Session
from .actions import Action, Pick
from .words import in_mid_sentence, sentence


@dataclass(frozen=True)
class Question:
    """A choice that is not made by pointing at a card."""

    about: Literal["color", "target", "move"]
    title: str
    prompt: str
    answers: list[Action]
    suggested: Action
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
    reminder: str = ""  # of what the warnings of `others` speak of

    @property
    def actions(self) -> list[Action]:
        """All of them: the urgent ones first, and then the suggested one."""
        rest = sorted([*self.cards, *self.others], key=lambda action: action is not self.suggested)
        return [*self.calls, *rest]

    def warnings(self, card: str | None) -> list[str]:
        """Those of the card that is selected, and of the moves without a card."""
        mine = [action.warning for action in self.cards if action.card == card]
        others = [f"{sentence(a.label)[:-1]}: {a.warning}" for a in self.others if a.warning]
        return list(filter(None, [*mine, *others, self.reminder]))


def turn_of(session: Session, board: Board, narrowed: Sequence[Move]) -> Turn:
    """`narrowed` are the moves that are left while a card's color or target is asked."""
    view = board.view
    prompt = view.prompt or ""
    if session.offline:
        return Turn("Not connected just now.")
    calls = [_action([move], board) for move in view.moves if move.is_call]
    by_card: dict[tuple[str | None, str], list[Move]] = {}
    for move in view.moves:
        if move.card:
            by_card.setdefault((move.card, move.kind), []).append(move)
    cards = [_action(moves, board) for moves in by_card.values()]
    cards.sort(key=lambda action: board.deck.card(action.card or "").order)
    buttons = [move for move in view.moves if not (move.card or move.is_call)]
    colors = buttons if all(move.color for move in buttons) else []
    others = [_action([move], board) for move in buttons]
    if colors:
        others.sort(key=lambda action: -_held(board, action.moves[0].color))
    suggested = _suggested(board, cards, others)
    question = None
    if narrowed or colors:
        question = _color_or_target(narrowed or colors, board)
    elif suggested and session.my_turn and not cards and [a.name for a in others] != ["draw"]:
        question = Question("move", "Your choice", prompt, others, suggested)
    return Turn(
        prompt,
        is_mine=session.my_turn,
        calls=calls,
        cards=cards,
        others=others,
        suggested=suggested,
        question=question,
        fresh_cards=[view.drawn] if view.drawn else session.fresh_cards,
        uno_is_near=view.uno_is_near,
        reminder=_reminder(board, others, session.covered_color),
    )


def about_card(board: Board, card: str) -> str:
    """What it does or, if it can't be played in this decision, why not."""
    name = board.deck.name(card)
    if reason := board.view.reasons.get(card):
        return sentence(f"{name} can't be played. {reason}")
    return sentence(f"{name}: {board.deck.card(card).help}".removesuffix(": "))


def open_question(moves: Sequence[Move]) -> Literal["color", "target"] | None:
    """What still tells these moves apart."""
    if len({move.color for move in moves}) > 1:
        return "color"
    return "target" if len({move.target for move in moves}) > 1 else None


def _action(moves: list[Move], board: Board) -> Action:
    """Moves of one card are one action, whose label ends before the color or the target."""
    first = moves[0]
    label = first.label or first.kind
    if first.card and len(moves) > 1:
        label = "".join(label.partition(board.deck.name(first.card))[:2])
    warning = sentence(first.warning) if first.warning else ""
    return Action(first.kind, in_mid_sentence(label), Pick(moves), warning=warning)


def _suggested(board: Board, cards: list[Action], others: list[Action]) -> Action | None:
    """A card before any other move; one with no color, or a warning, only for want of another."""

    def drawbacks(action: Action) -> tuple[bool, bool, int]:
        card = board.deck.card(action.card or "")
        return bool(action.warning), not card.color, -card.points * (action.name == "discard")

    mildest = [action for action in others if action.name == "pass"]
    return next(iter([*sorted(cards, key=drawbacks), *mildest, *others]), None)


def _reminder(board: Board, others: list[Action], covered_color: str | None) -> str:
    if not (covered_color and any(action.name == "challenge" for action in others)):
        return ""
    return f"The color was {board.deck.color(covered_color).name}."


def _held(board: Board, color: str | None) -> int:
    return sum(board.deck.color_of(card) == color for card in board.view.hand)


def _color_or_target(moves: Sequence[Move], board: Board) -> Question:
    """Suggests the color that is held most, and the smallest hand."""
    view, about = board.view, open_question(moves) or "color"
    groups: dict[object, list[Move]] = {}
    for move in moves:
        groups.setdefault(getattr(move, about), []).append(move)
    answers = [_answer(about, group, board) for group in groups.values()]
    best = max(
        moves,
        key=lambda m: (_held(board, m.color), 0 if m.target is None else -view.counts[m.target]),
    )
    title = "Pick a color" if about == "color" else "Pick a player"
    prompt = f"{title} for your {board.deck.name(best.card)}." if best.card else view.prompt or ""
    suggested = next(answer for answer in answers if best in answer.moves)
    return Question(about, title, prompt, answers, suggested, card=best.card)


def _answer(about: str, moves: list[Move], board: Board) -> Action:
    color, target = moves[0].color, moves[0].target
    if about == "color" and color:
        name = board.deck.color(color).name
        return Action(color, name, Pick(moves), detail=f"you hold {_held(board, color)}")
    if about == "target" and target is not None:
        count = counted(board.view.counts[target], "card")
        return Action("target", board.names[target], Pick(moves), detail=count)
    return Action("none", "none", Pick(moves))

"""Narrowing the listed moves to one: a card, then its color, then its target. No rule is here."""

from collections.abc import Sequence

from uno_protocol import Move, View, color_of

from .words import in_order


def playable_cards(view: View) -> list[str]:
    return in_order(list({move.card: 0 for move in view.moves if move.card}))


def of_kind(view: View, *kinds: str) -> list[Move]:
    return [move for move in view.moves if move.kind in kinds]


def open_question(moves: Sequence[Move]) -> str | None:
    """What still tells these moves apart: `color`, `target`, or nothing."""
    for field in ("color", "target"):
        if len({getattr(move, field) for move in moves}) > 1:
            return field
    return None


def answers(moves: Sequence[Move], question: str) -> dict[str | int, list[Move]]:
    """The moves that each answer leaves."""
    groups: dict[str | int, list[Move]] = {}
    for move in moves:
        groups.setdefault(getattr(move, question), []).append(move)
    return groups


def held(view: View, color: str | None) -> int:
    return sum(color_of(card) == color for card in view.hand)


def suggested(view: View, moves: Sequence[Move]) -> Move:
    """Among the ways to play one card: the color held most, and the smallest hand as the target."""
    return max(
        moves,
        key=lambda m: (held(view, m.color), 0 if m.target is None else -view.counts[m.target]),
    )


def suggested_card(view: View) -> str | None:
    """A wild card only if nothing else is listed. In a discard, the last colored one."""
    cards = playable_cards(view)
    colored = [card for card in cards if color_of(card)]
    return next(
        iter(colored[::-1] if view.phase == "discard" else colored), next(iter(cards), None)
    )

"""Moves as people type them: `red 7`, `r7`, `w4 blue`, `swap red Bo`, `draw`, `r7 uno`."""

from collections.abc import Iterator, Sequence

from uno_protocol import Move
from uno_protocol.base.text import name_key

from ..presenter.cards import CARDS, COLORS, spellings

_KINDS = {
    "draw": ("d",),
    "pass": ("p", "keep", "k"),
    "accept": ("a", "draw", "d"),
    "challenge": ("x",),
    "catch": ("c",),
    "uno": ("u",),
}


def squeezed(text: str) -> str:
    return name_key(text).replace("-", "").removesuffix("!")


def _card_spellings(card: str) -> set[str]:
    return set(map(squeezed, spellings(card)))


_CARDS = {spelling: card for card in CARDS for spelling in _card_spellings(card)}


def named_card(text: str) -> str | None:
    return _CARDS.get(squeezed(text))


def _spellings(move: Move, names: Sequence[str]) -> Iterator[str]:
    if move.card:
        heads = {verb + s for s in _card_spellings(move.card) for verb in ("", move.kind)}
    else:
        heads = {squeezed(move.kind), *_KINDS.get(move.kind, ())}
    if move.card or move.kind == "color":
        heads |= {""}  # an answer to the question of color or target
    colors = ("", move.color, move.color[0]) if move.color else ("",)
    targets = ("",) if move.target is None else ("", squeezed(names[move.target]))
    return (head + color + target for head in heads for color in colors for target in targets)


def matching(
    text: str, moves: Sequence[Move], names: Sequence[str], *, answering: bool
) -> list[Move]:
    """The moves that the words could mean. A color or a name alone counts only as an answer."""
    wanted = squeezed(text)
    if card := named_card(text):
        return [move for move in moves if move.card == card]
    found = [move for move in moves if wanted in _spellings(move, names)]
    return [m for m in found if answering or not m.card or wanted not in _answers(m, names)]


def _answers(move: Move, names: Sequence[str]) -> Iterator[str]:
    return _spellings(Move("color", color=move.color, target=move.target), names)


def looks_like_move(text: str) -> bool:
    words = text.split()
    kinds = {"laugh", *_KINDS, *(alias for aliases in _KINDS.values() for alias in aliases)}
    kinds |= {"play", "discard", "wild", *COLORS, *(color[0] for color in COLORS)}
    return (
        not words or words[0].isdecimal() or words[0].lower() in kinds or bool(named_card(words[0]))
    )

"""All that the client knows of cards and colors: their names, symbols, order and spellings."""

import re
from collections.abc import Iterable, Iterator

from uno_protocol import color_of, face_of
from uno_protocol.game.cards import CARDS, COLORS, Card

__all__ = [
    "CARDS",
    "COLORS",
    "Card",
    "card_name",
    "card_names",
    "color_letter",
    "color_of",
    "face_name",
    "in_order",
    "mentions",
    "spellings",
    "symbols",
]

# A face's name; its symbol in two cells and in five; and what can be typed for it.
_FACES = {
    "skip": ("Skip", "Sk", "Skip", ("s", "sk")),
    "reverse": ("Reverse", "Rv", "Rev", ("r", "rv", "rev")),
    "draw2": ("Draw Two", "+2", "+2", ("+2", "d2", "d")),
    "draw4": ("Draw Four", "+4", "+4", ("4", "+4", "d4")),
    "wild": ("", "", "Wild", ("",)),
    "swap": ("Swap Hands", "Sw", "Swap", ("s", "sw")),
    **{f"custom{n}": (f"Custom {n}", f"C{n}", f"C{n}", (f"c{n}",)) for n in "123"},
}
_WITHOUT_COLOR = {"wild-draw4": "+4", "wild-swap": "swap"}
_ORDER = {card: place for place, card in enumerate(CARDS)}


def _face(card: Card) -> tuple[str, str, str, tuple[str, ...]]:
    face = face_of(card)
    return _FACES.get(face, (face, face[:2], face[:5], ()))


def card_name(card: Card) -> str:
    """`red Draw Two`. A card that this release does not know goes by its name on the wire."""
    return f"{color_of(card) or 'Wild'} {_face(card)[0]}".rstrip() if card in _ORDER else card


def face_name(card: Card) -> str:
    """The name without the printed color."""
    return _face(card)[0] if color_of(card) else card_name(card)


def symbols(card: Card) -> tuple[str, str]:
    """In two cells, and in five."""
    return _face(card)[1:3]


def color_letter(card: Card) -> str:
    return (color_of(card) or "wild")[0].upper()


def in_order(cards: Iterable[Card]) -> list[Card]:
    """By color, then number, with wild cards last."""
    return sorted(cards, key=lambda card: _ORDER.get(card, len(_ORDER)))


def card_names(cards: Iterable[Card]) -> str:
    return ", ".join(map(card_name, in_order(cards))) or "nothing"


def spellings(card: Card) -> set[str]:
    """What people type for it, such as `red7`, `r7` and `w4`."""
    color, faces = color_of(card) or "wild", (face_of(card), *_face(card)[3])
    short = {start + face for start in (color, color[0]) for face in faces}
    return short | {card_name(card), _WITHOUT_COLOR.get(card, card)}


_NAMES = sorted([*map(card_name, CARDS), *COLORS], key=len, reverse=True)
_MENTION = re.compile(rf"\b(?:{'|'.join(_NAMES)})\b")


def mentions(text: str) -> Iterator[tuple[int, str, str]]:
    """Where a sentence names a card or a color: the place, the words, and the color if any."""
    return ((found.start(), found[0], found[0].split()[0]) for found in _MENTION.finditer(text))

"""The types in which a deck is written down: its colors, the faces of its cards, its sides."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Ink(NamedTuple):
    """How a color is shown."""

    letter: str  # no two colors of a deck share one
    rgb: str  # no two colors of a deck look the same in a terminal with sixteen colors


class Face(NamedTuple):
    """All that is printed on a card, apart from its color."""

    name: str
    symbol: str  # five characters at most
    short: str  # two at most
    points: int
    help: str
    number: int | None = None
    draws: int = 0  # what a draw card is worth
    bluffable: bool = False  # it is honest only from a hand without the color in force
    icon: str = ""  # a picture for a symbol that is a word


class Side(NamedTuple):
    """One of the two sides of a deck whose cards turn over."""

    name: str
    colors: tuple[str, ...]
    rgb: str  # the ground that its cards are printed on


class Deck(NamedTuple):
    about: str
    colors: Mapping[str, Ink]
    faces: Mapping[str, Face]  # by card, in the order that a hand is sorted in
    sides: Mapping[str, Side] = {}  # if it has two: a round starts on the first


def numbers(values: Iterable[int]) -> dict[str, Face]:
    help = "Fits on its color or its number."
    return {str(n): Face(str(n), str(n), str(n), n, help, number=n) for n in values}


def in_colors(colors: Iterable[str], faces: Mapping[str, Face]) -> dict[str, Face]:
    """Each of these faces in each of these colors, by card."""
    return {f"{color}-{key}": face for color in colors for key, face in faces.items()}

"""The names of cards and colors."""

from typing import Annotated

from ..base.fields import one_of

COLORS = ("red", "yellow", "green", "blue")
FACES = (*"0123456789", "skip", "reverse", "draw2")

WILD = "wild"
WILD_DRAW4 = "wild-draw4"
WILD_SWAP = "wild-swap"
WILD_CUSTOM = ("wild-custom1", "wild-custom2", "wild-custom3")
WILDS = (WILD, WILD_DRAW4, WILD_SWAP, *WILD_CUSTOM)
CARDS = (*(f"{color}-{face}" for color in COLORS for face in FACES), *WILDS)

Card = Annotated[str, one_of(CARDS)]
Color = Annotated[str, one_of(COLORS)]

_COLOR_OF = {f"{color}-{face}": color for color in COLORS for face in FACES}


def color_of(card: Card) -> Color | None:
    """The color printed on a card: None for a wild card, or one that this release doesn't know."""
    return _COLOR_OF.get(card)


def face_of(card: Card) -> str:
    """The number or symbol: `7`, `skip`, `draw4`. A plain Wild's is `wild`."""
    return card.rpartition("-")[2]

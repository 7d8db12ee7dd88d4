"""The names of the cards, colors and sides, of all decks together."""

from typing import Annotated

from ..base.fields import one_of
from ..decks import DECKS
from ..decks.extras import EXTRAS

COLORS = tuple({color: None for deck in DECKS.values() for color in deck.colors})
CARDS = (*{card: None for deck in DECKS.values() for card in deck.faces}, *EXTRAS)
SIDES = tuple({side: None for deck in DECKS.values() for side in deck.sides})

Card = Annotated[str, one_of(CARDS)]
Color = Annotated[str, one_of(COLORS)]
Side = Annotated[str, one_of(SIDES)]

_COLOR_OF = {card: color for card in CARDS for color in COLORS if card.startswith(f"{color}-")}


def color_of(card: Card) -> Color | None:
    """The color printed on a card: None for a wild card, or one that this release doesn't know."""
    return _COLOR_OF.get(card)


def face_of(card: Card) -> str:
    """The number or symbol: `7`, `skip_all`, `draw4`. A plain Wild's is `wild`."""
    return card.rpartition("-")[2]

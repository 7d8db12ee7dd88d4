"""The classic deck."""

from uno_protocol.decks import classic

from .deck import Deck
from .effects import REVERSE, SKIP, draw_card

_FACES = list(classic.COLORED)
_OF_A_COLOR = _FACES + _FACES[1:]  # one 0, and two of the rest

DECK = Deck(
    classic.DECK,
    cards=(
        *(f"{color}-{face}" for color in classic.COLORS for face in _OF_A_COLOR),
        *["wild", "wild-draw4"] * 4,
    ),
    effects={
        "skip": SKIP,
        "reverse": REVERSE,
        "draw2": draw_card(2),
        "wild-draw4": draw_card(4, opens=False),
    },
)

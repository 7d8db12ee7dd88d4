"""The Flip deck, whose cards have a light face and a dark one."""

from . import classic
from .types import Deck, Face, Ink, Side, in_colors, numbers

LIGHT_COLORS = classic.COLORS
DARK_COLORS = {
    "pink": Ink("P", "#ff5fd7"),
    "teal": Ink("T", "#00b8b0"),
    "orange": Ink("O", "#ff8c1a"),
    "purple": Ink("U", "#a23be0"),
}

_NUMBERS = numbers(range(1, 10))
_ON_BOTH_SIDES = {
    "reverse": classic.COLORED["reverse"],
    "flip": Face("Flip", "Flip", "Fl", 20, "Every hand and both piles turn over.", icon="↯"),
}

LIGHT = {
    **_NUMBERS,
    "skip": classic.COLORED["skip"],
    "draw1": Face(
        "Draw One", "+1", "+1", 10, "The next player draws one and loses the turn.", draws=1
    ),
    **_ON_BOTH_SIDES,
}
DARK = {
    **_NUMBERS,
    "skip_all": Face("Skip Everyone", "Again", "Ag", 30, "You go again.", icon="⇥"),
    "draw5": Face(
        "Draw Five", "+5", "+5", 20, "The next player draws five and loses the turn.", draws=5
    ),
    **_ON_BOTH_SIDES,
}

WILD = {
    "wild": classic.WILD["wild"]._replace(points=40),
    "wild-draw2": Face(
        "Wild Draw Two",
        "+2",
        "+2",
        50,
        "You pick the color. The next player draws two and loses the turn.",
        draws=2,
        bluffable=True,
    ),
    "wild-draw_color": Face(
        "Wild Draw Color",
        "+?",
        "+?",
        60,
        "You pick the color. The next player draws until it comes, and loses the turn.",
        bluffable=True,
    ),
}

DECK = Deck(
    "112 cards with a light side and a harsher dark one.",
    LIGHT_COLORS | DARK_COLORS,
    in_colors(LIGHT_COLORS, LIGHT) | in_colors(DARK_COLORS, DARK) | WILD,
    sides={
        "light": Side("light side", tuple(LIGHT_COLORS), "#f4f1e8"),
        "dark": Side("dark side", tuple(DARK_COLORS), "#1b1430"),
    },
)

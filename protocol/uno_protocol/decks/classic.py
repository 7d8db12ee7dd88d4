"""The classic deck."""

from .types import Deck, Face, Ink, in_colors, numbers

COLORS = {
    "red": Ink("R", "#e5383b"),
    "yellow": Ink("Y", "#ffe11a"),
    "green": Ink("G", "#2fb344"),
    "blue": Ink("B", "#3668ff"),
}

COLORED = numbers(range(10)) | {
    "skip": Face("Skip", "Skip", "Sk", 20, "The next player loses the turn.", icon="⊘"),
    "reverse": Face("Reverse", "Rev", "Rv", 20, "Play turns round.", icon="⇄"),
    "draw2": Face(
        "Draw Two", "+2", "+2", 20, "The next player draws two and loses the turn.", draws=2
    ),
}

WILD = {
    "wild": Face("Wild", "Wild", "", 50, "Fits on anything. You pick the color.", icon="❖"),
    "wild-draw4": Face(
        "Wild Draw Four",
        "+4",
        "+4",
        50,
        "You pick the color. The next player draws four and loses the turn.",
        draws=4,
        bluffable=True,
    ),
}

DECK = Deck("The 108 cards that everyone knows.", COLORS, in_colors(COLORS, COLORED) | WILD)

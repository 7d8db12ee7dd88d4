"""The No Mercy deck."""

from . import classic
from .types import Deck, Face, in_colors


def _wild_draw(n: int, word: str, short: str) -> Face:
    help = f"You pick the color. The next player draws {word} and loses the turn."
    return Face(f"Wild Draw {word.title()}", f"+{n}", short, 50, help, draws=n)


COLORED = classic.COLORED | {
    "draw4": Face(
        "Draw Four", "+4", "+4", 20, "The next player draws four and loses the turn.", draws=4
    ),
    "discard_all": Face(
        "Discard All",
        "All",
        "Al",
        20,
        "You also discard all your other cards of its color.",
        icon="≡",
    ),
    "skip_all": Face("Skip Everyone", "Again", "Ag", 20, "You go again.", icon="⇥"),
}

WILD = {
    "wild-reverse4": Face(
        "Wild Reverse Draw Four",
        "Rev+4",
        "R4",
        50,
        "You pick the color. Play turns round, and whoever is then next draws four and loses the "
        "turn. Between two players, that is you.",
        draws=4,
        icon="⇄4",
    ),
    "wild-draw6": _wild_draw(6, "six", "+6"),
    "wild-draw10": _wild_draw(10, "ten", "10"),
    "wild-roulette": Face(
        "Wild Color Roulette",
        "Spin",
        "Sp",
        50,
        "The next player picks the color, turns up cards until it comes, keeps them all, and "
        "loses the turn.",
        icon="◎",
    ),
}

DECK = Deck(
    "168 harsher cards, up to a Wild Draw Ten.",
    classic.COLORS,
    in_colors(classic.COLORS, COLORED) | WILD,
)

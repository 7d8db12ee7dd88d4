"""The look. Only the 16 basic colors, and colored text always brings its own background, so that it
reads on light and dark terminals alike. Without color, bold, dim and reverse remain."""

import math
import re
from functools import lru_cache

from ...model.deck import Deck

# How each of the terminal's colors usually looks, and the paint that is made of it.
_PAINTS = {
    (205, 49, 49): "bg:ansired fg:ansiwhite",
    (245, 220, 40): "bg:ansibrightyellow fg:ansiblack",
    (40, 175, 80): "bg:ansigreen fg:ansiblack",
    (40, 114, 220): "bg:ansiblue fg:ansiwhite",
    (150, 60, 188): "bg:ansimagenta fg:ansiwhite",
    (17, 168, 180): "bg:ansicyan fg:ansiblack",
    (220, 140, 20): "bg:ansiyellow fg:ansiblack",
    (240, 120, 200): "bg:ansibrightmagenta fg:ansiblack",
    (255, 110, 90): "bg:ansibrightred fg:ansiblack",
    (140, 230, 60): "bg:ansibrightgreen fg:ansiblack",
    (90, 230, 240): "bg:ansibrightcyan fg:ansiblack",
    (130, 160, 255): "bg:ansibrightblue fg:ansiblack",
}
LOGO = list(_PAINTS.values())[:4]
COLORLESS = "bg:ansiblack fg:ansiwhite"

BOLD = "bold"
DIM = "dim"
CHOSEN = "reverse bold"
BAR = "reverse"
CHAT = "bold"
CALL = "bg:ansimagenta fg:ansiwhite bold"
ALERT = "bg:ansired fg:ansiwhite bold"
YOUR_TURN = "bg:ansicyan fg:ansiblack"


def of_color(deck: Deck, color: str | None) -> str:
    inks = tuple((name, info.rgb) for name, info in deck.colors.items())
    return _paints(inks).get(color or "", COLORLESS)


def of_card(deck: Deck, card: str) -> str:
    return of_color(deck, deck.color_of(card))


@lru_cache(maxsize=16)
def _paints(inks: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """Each color gets a paint of its own, the closest likenesses first."""
    likenesses = sorted(
        (math.dist(bytes.fromhex(rgb[1:]), look), color, paint)
        for color, rgb in inks
        if re.fullmatch("#[0-9a-fA-F]{6}", rgb)
        for look, paint in _PAINTS.items()
    )
    paints: dict[str, str] = {}
    for _, color, paint in likenesses:
        if color not in paints and paint not in paints.values():
            paints[color] = paint
    return paints

"""The look. Colored text always brings its own background, so that it reads on light and dark
terminals alike. A word that starts with `256:` counts only where there are that many colors, and
without any color, bold, dim and reverse remain."""

import math
import re
from functools import lru_cache

from ...model.deck import Deck

_RICH = "256:"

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


def rich(style: str) -> str:
    return " ".join(_RICH + word for word in style.split())


LOGO = list(_PAINTS.values())[:4]
COLORLESS = "bg:ansiblack fg:ansiwhite " + rich("bg:#121212 fg:#ffffff")

BOLD = "bold"
DIM = "dim"
CHOSEN = "reverse bold"
BAR = "reverse " + rich("noreverse bg:#3a3a3a fg:#eeeeee")
CHAT = "bold"
CALL = "bg:ansimagenta fg:ansiwhite bold " + rich("bg:#af00af fg:#ffffff")
ALERT = "bg:ansired fg:ansiwhite bold " + rich("bg:#d70000 fg:#ffffff")
YOUR_TURN = "bg:ansicyan fg:ansiblack " + rich("bg:#ffd75f fg:#000000")
LESSON = "reverse " + rich("noreverse bg:#ffffd7 fg:#000000")

FELT = rich("bg:#005f5f fg:#eeeeee")
DARK_FELT = rich("bg:#00005f fg:#eeeeee")
RIM = rich("bg:#875f00")
PLATE = rich("bg:#262626 fg:#eeeeee")
OVAL = rich("bg:#ffffff")
LINE = "dim " + rich("nodim fg:#5f8787")
GOLD = "bold " + rich("fg:#ffd75f")
ON_TURN = "reverse bold " + rich("noreverse bg:#ffd75f fg:#000000")
CARD_BACK = rich("fg:#ff5f5f")
CALM, URGENT = "fg:ansicyan " + rich("fg:#ffd75f"), "fg:ansired " + rich("fg:#ff5f5f")
_SEAT_INKS = "87d7ff ffaf87 afff87 ffafff ffff87 87ffd7 d7afff ff8787 d7d7af afafff"
SEATS = [rich(f"fg:#{ink}") for ink in _SEAT_INKS.split()]


@lru_cache(maxsize=1024)
def resolved(ground: str, style: str, is_rich: bool) -> str:
    """As the terminal is to get it."""
    words = f"{ground} {style}".split()
    return " ".join(w.removeprefix(_RICH) for w in words if is_rich or not w.startswith(_RICH))


def as_ink(paint: str) -> str:
    """Its background's color, to draw in."""
    return " ".join(word.replace("bg:", "fg:") for word in paint.split() if "bg:" in word)


def of_color(deck: Deck, color: str | None) -> str:
    return _paints(deck.rgbs).get(color or "", COLORLESS)


def of_card(deck: Deck, card: str) -> str:
    return of_color(deck, deck.color_of(card))


def brightness(rgb: str) -> float:
    """From 0 to 1. What is no color counts as bright."""
    if not _is_rgb(rgb):
        return 1
    return math.fsum(map(float.__mul__, (0.3, 0.59, 0.11), bytes.fromhex(rgb[1:]))) / 255


def _vivid(rgb: str) -> str:
    """Without its gray, since the nearest of the 256 would otherwise be a pastel."""
    parts = bytes.fromhex(rgb[1:])
    low, high = min(parts), max(parts)
    if low > high / 3 or not high:
        return rgb
    return "#" + bytes((part - low) * high // (high - low) for part in parts).hex()


def _is_rgb(text: str) -> bool:
    return bool(re.fullmatch("#[0-9a-fA-F]{6}", text))


@lru_cache(maxsize=16)
def _paints(rgbs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """Each color gets one of the 16 for its own, the closest likenesses first."""
    likenesses = sorted(
        (math.dist(bytes.fromhex(rgb[1:]), look), color, rgb, paint)
        for color, rgb in rgbs
        if _is_rgb(rgb)
        for look, paint in _PAINTS.items()
    )
    paints: dict[str, str] = {}
    taken = set()
    for _, color, rgb, paint in likenesses:
        if color not in paints and paint not in taken:
            taken.add(paint)
            ink = "#000000" if brightness(rgb) > 0.5 else "#ffffff"
            paints[color] = f"{paint} {rich(f'bg:{_vivid(rgb)} fg:{ink}')}"
    return paints

"""Drawing a card, at any size. Each carries its color's letter, so color is never the only sign."""

from ...model.deck import Deck
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..canvas.text import wrap

CHIP_WIDTH = 4

# For large cards: three rows each, two pixels to a cell.
_BIG = {
    "0": ("█▀█", "█ █", "▀▀▀"),
    "1": ("▀█ ", " █ ", "▀▀▀"),
    "2": ("▀▀█", "█▀▀", "▀▀▀"),
    "3": ("▀▀█", " ▀█", "▀▀▀"),
    "4": ("█ █", "▀▀█", "  ▀"),
    "5": ("█▀▀", "▀▀█", "▀▀▀"),
    "6": ("█▀▀", "█▀█", "▀▀▀"),
    "7": ("▀▀█", "  █", "  ▀"),
    "8": ("█▀█", "█▀█", "▀▀▀"),
    "9": ("█▀█", "▀▀█", "▀▀▀"),
    "+": (" ▄ ", "▀█▀", "   "),
}


def chip_text(deck: Deck, card: str) -> str:
    return f"{deck.letter(card)}{deck.card(card).short}".ljust(CHIP_WIDTH - 1)


def chips(screen: Screen, area: Area, deck: Deck, cards: list[str]) -> int:
    """Rows of the smallest cards, ending in a count of any that don't fit. Gives the rows used."""
    across = max((area.width + 1) // CHIP_WIDTH, 1)
    room = across * area.height
    showing = deck.in_order(cards)[: room if len(cards) <= room else room - 1]
    labels = [(chip_text(deck, card), styles.of_card(deck, card)) for card in showing]
    if room and len(showing) < len(cards):
        labels.append((f"…{len(cards) - len(showing)}", styles.BOLD))
    for index, (label, style) in enumerate(labels[:room]):
        screen.put(area.x + index % across * CHIP_WIDTH, area.y + index // across, label, style)
    return max(-(-len(labels) // across), 1)


def draw_card(
    screen: Screen,
    area: Area,
    deck: Deck,
    card: str,
    *,
    dim: bool = False,
    heavy: bool = False,
    picked: str | None = None,
) -> None:
    """A wild card takes on the color `picked` for it."""
    paint = styles.of_color(deck, deck.color_of(card) or picked)
    screen.box(area, styles.DIM if dim else paint, heavy=heavy)
    ink = styles.DIM if dim else f"{paint} bold"
    short, long = deck.card(card).short, deck.card(card).symbol
    inside, middle = area.inset(1, 1), area.y + area.height // 2
    fits_big = area.height >= 7 and inside.width >= 4 * len(long) - 1
    if fits_big and screen.unicode and all(char in _BIG for char in long):
        for row in range(3):
            screen.put_centered(inside, middle - 1 + row, " ".join(_BIG[c][row] for c in long), ink)
    elif area.width > 9:
        lines = wrap(deck.face_name(card), inside.width)
        for row, line in enumerate(lines, middle - len(lines) // 2):
            screen.put_centered(inside, row, line, ink)
    else:
        screen.put_centered(inside, middle, long if len(long) <= inside.width else short, ink)
    screen.put(inside.x, inside.y, deck.letter(card).ljust(2), f"{paint} bold")
    if deck.color_of(card) or inside.width < len(deck.colors):
        screen.put_right(inside.right, inside.bottom - 1, deck.letter(card), ink)
    else:
        for x, (color, info) in enumerate(deck.colors.items(), inside.right - len(deck.colors)):
            screen.put(x, inside.bottom - 1, info.letter.lower(), styles.of_color(deck, color))


def draw_back(screen: Screen, area: Area, count: int) -> None:
    screen.box(area, styles.COLORLESS)
    inside, middle = area.inset(1, 1), area.y + area.height // 2
    screen.put_centered(inside, middle, " UNO ", styles.ALERT)
    screen.put_centered(inside, inside.bottom - 1, str(count), styles.COLORLESS)

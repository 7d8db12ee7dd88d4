"""Drawing a card, at any size. Each carries its color's letter, so color is never the only sign."""

from ...presenter.cards import COLORS, Card, color_letter, color_of, face_name, in_order, symbols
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


def chip_text(card: Card) -> str:
    return f"{color_letter(card)}{symbols(card)[0]}".ljust(CHIP_WIDTH - 1)


def chips(screen: Screen, area: Area, cards: list[Card]) -> int:
    """Rows of the smallest cards, ending in a count of any that don't fit. Gives the rows used."""
    across = max((area.width + 1) // CHIP_WIDTH, 1)
    room = across * area.height
    showing = in_order(cards)[: room if len(cards) <= room else room - 1]
    labels = [(chip_text(card), styles.of_color(color_of(card))) for card in showing]
    if room and len(showing) < len(cards):
        labels.append((f"…{len(cards) - len(showing)}", styles.BOLD))
    for index, (label, style) in enumerate(labels[:room]):
        screen.put(area.x + index % across * CHIP_WIDTH, area.y + index // across, label, style)
    return max(-(-len(labels) // across), 1)


def draw_card(
    screen: Screen,
    area: Area,
    card: Card,
    *,
    dim: bool = False,
    heavy: bool = False,
    picked: str | None = None,
) -> None:
    """A wild card takes on the color `picked` for it."""
    paint = styles.of_color(color_of(card) or picked)
    screen.box(area, styles.DIM if dim else paint, heavy=heavy)
    ink = styles.DIM if dim else f"{paint} bold"
    short, long = symbols(card)
    inside, middle = area.inset(1, 1), area.y + area.height // 2
    fits_big = area.height >= 7 and inside.width >= 4 * len(long) - 1
    if fits_big and screen.unicode and all(char in _BIG for char in long):
        for row in range(3):
            screen.put_centered(inside, middle - 1 + row, " ".join(_BIG[c][row] for c in long), ink)
    elif area.width > 9:
        lines = wrap(face_name(card), inside.width)
        for row, line in enumerate(lines, middle - len(lines) // 2):
            screen.put_centered(inside, row, line, ink)
    else:
        screen.put_centered(inside, middle, long if len(long) <= inside.width else short, ink)
    screen.put(inside.x, inside.y, color_letter(card).ljust(2), f"{paint} bold")
    if color_of(card) or inside.width < len(COLORS):
        screen.put_right(inside.right, inside.bottom - 1, color_letter(card), ink)
    else:
        for index, color in enumerate(COLORS):
            screen.put(inside.right - 4 + index, inside.bottom - 1, color[0], styles.COLOR[color])


def draw_back(screen: Screen, area: Area, count: int) -> None:
    screen.box(area, styles.WILD)
    inside, middle = area.inset(1, 1), area.y + area.height // 2
    screen.put_centered(inside, middle, " UNO ", styles.ALERT)
    screen.put_centered(inside, inside.bottom - 1, str(count), styles.WILD)

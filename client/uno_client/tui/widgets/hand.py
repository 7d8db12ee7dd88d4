"""Drawing the hand: a row of cards or, when there are too many for that, rows of small ones."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from ...model.deck import Deck
from ..canvas import styles
from ..canvas.screen import Area, Screen
from .cards import CHIP_WIDTH, chip_text, draw_card

_NARROWEST = 4


@dataclass
class Hand:
    deck: Deck
    cards: list[str]
    playable: list[str] = field(default_factory=list)
    deciding: bool = False  # so that what can't be played is dimmed
    selected: str | None = None
    fresh: list[str] = field(default_factory=list)
    click: Callable[[str], object] = lambda card: None


class _Held(NamedTuple):
    card: str
    raised: bool
    dim: bool
    selected: bool
    fresh: bool


def _held(hand: Hand) -> Iterator[_Held]:
    fresh, before = Counter(hand.fresh), None
    for card in hand.deck.in_order(hand.cards):
        raised, selected = card in hand.playable, card == hand.selected and card != before
        yield _Held(card, raised, hand.deciding and not raised, selected, fresh[card] > 0)
        fresh[card] -= 1
        before = card


def draw_hand(screen: Screen, area: Area, hand: Hand) -> None:
    held = list(_held(hand))
    widest = 9 if area.height >= 9 else 7
    step = min(widest + 1, area.width // max(len(held), 1))
    size = min(widest, step)
    if area.height < 6 or step < _NARROWEST:
        _rows(screen, area, hand, held)
        return
    height = min(area.height - 2, widest - 2) if area.height > 6 else 5
    left = area.x + (area.width - step * (len(held) - 1) - size) // 2
    for index, each in enumerate(held):
        place = Area(left + index * step, area.y + (not each.raised), size, height)
        draw_card(screen, place, hand.deck, each.card, dim=each.dim, heavy=each.selected)
        screen.on_click(place, partial(hand.click, each.card))
        if each.fresh:
            screen.put(place.x + 1, place.y, "new" if size > 4 else "*", styles.CHOSEN)
        if each.selected:
            screen.put(
                place.x + 1, min(place.bottom, area.bottom - 1), "▲" * (size - 2), styles.BOLD
            )


def _rows(screen: Screen, area: Area, hand: Hand, held: list[_Held]) -> None:
    across = max((area.width - 3) // CHIP_WIDTH, 1)
    rows = -(-len(held) // across)
    tall = 2 if rows * 2 <= area.height else 1  # with room, a playable card is raised
    showing = area.height // tall
    at = next((index for index, each in enumerate(held) if each.selected), 0) // across
    first = max(min(at - showing // 2, rows - showing), 0)
    for index, each in enumerate(held[first * across : (first + showing) * across]):
        x = area.x + index % across * CHIP_WIDTH
        y = area.y + index // across * tall + (tall == 2 and not each.raised)
        paint = styles.of_card(hand.deck, each.card)
        label = chip_text(hand.deck, each.card)
        screen.put(x, y, "▶" if each.selected else "*" if each.fresh else " ", styles.BOLD)
        screen.put(
            x + 1, y, label, styles.DIM if each.dim else f"{paint} bold{' underline' * each.raised}"
        )
        screen.put(x + 1, y, label[0], f"{paint} bold")
        screen.on_click(Area(x, y, CHIP_WIDTH, 1), partial(hand.click, each.card))
    if rows > showing:
        hidden = len(held) - len(held[first * across : (first + showing) * across])
        screen.put_right(area.right, area.bottom - 1, f"…{hidden}", styles.BOLD)

"""The cards: which are in the deck, what they are worth, which fit on which, and the shuffle."""

import hashlib
import struct

from uno_protocol.decks.extras import WILD_CUSTOM, WILD_SWAP
from uno_protocol.game.cards import CARDS, COLORS, Card, Color, color_of, face_of
from uno_protocol.game.rules import MAX_SEATS, Rules

WILD, WILD_DRAW4 = "wild", "wild-draw4"
FACES = (*"0123456789", "skip", "reverse", "draw2")
_UNDEALT = 5  # more than the Wild Draw Fours, so that there is always a card to turn up
_CLASSIC = (
    *(f"{color}-{face}" for color in COLORS for face in (*FACES, *FACES[1:])),
    *[WILD, WILD_DRAW4] * 4,
)


def full_deck(rules: Rules) -> list[Card]:
    return [*_CLASSIC, *[WILD_SWAP] * rules.swap_hands, *WILD_CUSTOM[: len(rules.custom_cards)]]


def max_seats(rules: Rules) -> int:
    return min(MAX_SEATS, (len(full_deck(rules)) - _UNDEALT) // rules.hand_size)


def _value(card: Card) -> int:
    if color_of(card):
        return int(face_of(card)) if face_of(card).isdigit() else 20
    return 50 if card in (WILD, WILD_DRAW4) else 40


VALUE = {card: _value(card) for card in CARDS}

# By top card and color in force: the cards that may be played.
FITS: dict[Card, dict[Color | None, frozenset[Card]]] = {
    top: {
        color: frozenset(
            c for c in CARDS if color_of(c) in (None, color) or face_of(c) == face_of(top)
        )
        for color in COLORS
        if color_of(top) in (None, color)
    }
    for top in CARDS
}


def holds_color(hand: list[Card], color: Color | None) -> bool:
    """What makes a Wild Draw Four a bluff."""
    return color is not None and color in map(color_of, hand)


def shuffle(cards: list[Card], seed: bytes, label: str) -> None:
    """Fisher-Yates from the last card down, over the big-endian 64-bit words of
    SHAKE-256(seed, label). Taking a word modulo 112 or less biases it by under 2**-57."""
    stream = hashlib.shake_256(seed + label.encode()).digest(8 * len(cards))
    words = struct.unpack(f">{len(cards)}Q", stream)
    for place in range(len(cards) - 1, 0, -1):
        other = words[place] % (place + 1)
        cards[place], cards[other] = cards[other], cards[place]

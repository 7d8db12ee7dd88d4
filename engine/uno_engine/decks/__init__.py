"""Which cards each deck has, and what they do. What is printed on them is the protocol's."""

from . import classic, flip, no_mercy
from .deck import Deck

DECKS: dict[str, Deck] = {
    "classic": classic.DECK,
    "no_mercy": no_mercy.DECK,
    "flip": flip.DECK,
}

"""What is printed on the cards, with a file for each deck. What they do is the engine's."""

from . import classic, flip, no_mercy
from .types import Deck

DECKS: dict[str, Deck] = {
    "classic": classic.DECK,
    "no_mercy": no_mercy.DECK,
    "flip": flip.DECK,
}

"""What is printed on the cards, with a file for each deck. What they do is the engine's."""

from . import classic
from .printing import Deck

DECKS: dict[str, Deck] = {
    "classic": classic.DECK,
}

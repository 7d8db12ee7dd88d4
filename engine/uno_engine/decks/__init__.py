"""Which cards each deck has, and what they do. What is printed on them is the protocol's."""

from . import classic
from .deck import Deck

DECKS: dict[str, Deck] = {
    "classic": classic.DECK,
}

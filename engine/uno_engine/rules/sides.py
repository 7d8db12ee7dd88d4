"""What a deck with two sides shows to everyone."""

from msgspec.structs import replace

from uno_protocol.game.rules import Rules
from uno_protocol.game.view import View

from ..core.state import Match
from ..decks.deck import back
from .book import Entry, Rulebook


def _backs(book: Rulebook, rules: Rules) -> None:
    def reveal(match: Match, view: View) -> View:
        if view.side:
            return view  # a seat's view is made from the public one
        return replace(
            view,
            side=book.deck.sides[match.side],
            backs=[[back(piece) for piece in hand] for hand in match.hands],
            draw_back=back(match.draw_pile[-1]) if match.draw_pile else None,
        )

    if book.deck.backs:
        book.reveals.append(reveal)


ENTRIES = [Entry("deck", None, _backs)]

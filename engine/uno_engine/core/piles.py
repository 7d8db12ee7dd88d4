"""The draw pile and the discard pile."""

from uno_protocol.events import Reshuffled

from ..decks.deck import Piece
from .shuffle import shuffle
from .state import Match


def mix(match: Match, pieces: list[Piece]) -> None:
    # Counting within the round makes each deal depend on the seed alone, not on earlier play.
    shuffle(pieces, match.seed, f"round {match.round} shuffle {match.shuffles}")
    match.shuffles += 1


def can_draw(match: Match) -> bool:
    return bool(match.draw_pile) or len(match.discard_pile) > 1


def take(match: Match) -> Piece:
    """The draw pile's top card. An empty pile is first made anew from the discards."""
    if not match.draw_pile:
        *under, top = match.discard_pile
        match.draw_pile, match.discard_pile = sorted(under), [top]
        mix(match, match.draw_pile)
        match.news.append(Reshuffled())
    return match.draw_pile.pop()


def put_under(match: Match, pieces: list[Piece]) -> None:
    """Beneath the top card, where they do nothing until the next reshuffle."""
    match.discard_pile[-1:-1] = pieces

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


def reshuffle(match: Match) -> bool:
    """Makes the empty draw pile anew from the discards. False if there are none."""
    *under, top = match.discard_pile
    if under:
        match.draw_pile, match.discard_pile = sorted(under), [top]
        mix(match, match.draw_pile)
        match.news.append(Reshuffled())
    return bool(under)


def put_under(match: Match, pieces: list[Piece]) -> None:
    """Beneath the top card, where they do nothing until the next reshuffle."""
    match.discard_pile[-1:-1] = pieces

"""The mildest move: what is done for a player whose time has run out."""

from collections import Counter

from msgspec.structs import replace

from uno_protocol.game.moves import Move

from ..core.state import Match
from ..rules import rulebook
from .legal import legal_moves
from .phases import GIVING_WAY


def mildest_move(match: Match, seat: int) -> Move:
    """Draws, keeps, stops, accepts or stays straight-faced. Failing that, gives up the plainest
    card that is no bluff, picks the color held most, and calls UNO if it is due. In a phase with
    none of those, it is the move listed last."""
    book, hand, moves = rulebook(match.rules), match.hands[seat], legal_moves(match, seat)
    for move in GIVING_WAY:
        if move in moves:
            return move
    held = Counter(book.kinds[piece].color for piece in hand)

    def harm(move: Move) -> tuple[bool, int, int]:
        points = book.kinds[move.card].points if move.card else 0
        return book.is_bluff(hand, match.color, move), points, -held[move.color]

    move = min((move for move in moves if move.card or move.color), key=harm, default=moves[-1])
    return replace(move, uno=True) if move.card else move

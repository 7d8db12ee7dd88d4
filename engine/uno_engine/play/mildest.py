"""The mildest move: what is done for a player whose time has run out."""

from collections import Counter

from msgspec.structs import replace

from uno_protocol.game.cards import color_of
from uno_protocol.game.moves import Move

from ..core.state import Match
from ..decks.classic import VALUE
from ..rules.rulebook import is_bluff
from .legal import ACCEPT, DRAW, PASS, legal_moves


def mildest_move(match: Match, seat: int) -> Move:
    """Draws, keeps, accepts or stays straight-faced. Failing that, gives up the plainest card
    that is no bluff, picks the color held most, and calls UNO if it is due."""
    moves = legal_moves(match, seat)
    for move in (DRAW, PASS, ACCEPT):
        if move in moves:
            return move
    held = Counter(map(color_of, match.hands[seat]))

    def harm(move: Move) -> tuple[bool, int, int]:
        return is_bluff(match, seat, move.card), VALUE.get(move.card or "", 0), -held[move.color]

    move = min((move for move in moves if move.card or move.color), key=harm)
    return replace(move, uno=True) if move.card else move

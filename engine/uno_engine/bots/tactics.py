"""Judgements that the normal and the hard bot share."""

from uno_protocol import Move, Rules, View, color_of, face_of
from uno_protocol.decks.extras import WILD_CUSTOM, WILD_SWAP

from ..decks.classic import VALUE


def best_discard(view: View, moves: list[Move]) -> Move:
    """The dearest card, but wild cards last."""
    return max(moves, key=lambda move: (bool(color_of(move.card or "")), VALUE[move.card or ""]))


def trade_gain(view: View, move: Move, rules: Rules) -> int:
    """How many cards fewer this play leaves the bot with, by trading hands."""
    left = len(view.hand) - 1
    if not left or move.card is None or view.seat is None:
        return 0
    if move.target is not None and (move.card == WILD_SWAP or color_of(move.card)):
        return left - view.counts[move.target]
    if rules.seven_zero and face_of(move.card) == "0":
        seats = len(view.counts)
        before = (
            view.counts[(view.seat - step * view.direction) % seats] for step in range(1, seats)
        )
        return left - next(count for count in before if count)
    return 0


def aim(view: View, move: Move) -> int:
    """Higher for a written card that is aimed at someone closer to going out."""
    return -view.counts[move.target] if move.target is not None and move.card in WILD_CUSTOM else 0


def fewest_cards(view: View) -> int:
    """The smallest hand among the others who are still in."""
    return min(count for seat, count in enumerate(view.counts) if count and seat != view.seat)

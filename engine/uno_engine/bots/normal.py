"""The normal bot: a careful person, who never bluffs and remembers nothing."""

from collections import Counter

from uno_protocol import Move, View, color_of, face_of

from ..decks.classic import VALUE, WILD_DRAW4, holds_color
from .bot import Bot
from .tactics import aim, best_discard, fewest_cards, trade_gain

_SUSPICIOUS_HAND = 12  # so many cards hardly ever lack a color


class Normal(Bot):
    def decide(self, view: View, moves: list[Move]) -> Move:
        if view.phase == "discard":
            return best_discard(view, moves)
        if holds_color(view.hand, view.color):
            moves = [move for move in moves if move.card != WILD_DRAW4]
        held = Counter(map(color_of, view.hand))
        if view.phase == "color":
            return max(moves, key=lambda move: held[move.color])
        if plays := [move for move in moves if move.card]:
            return max(plays, key=lambda move: self._merit(view, move, held))
        if Move("challenge") in moves and fewest_cards(view) >= _SUSPICIOUS_HAND:
            return Move("challenge")
        return moves[0]

    def _merit(self, view: View, move: Move, held: Counter[str | None]) -> float:
        """Stays in its longest color, sheds dear cards, and saves its wild cards."""
        card = move.card or ""
        color = move.color or color_of(card)
        merit = 4 * held[color] + VALUE[card] / 10 + 10 * trade_gain(view, move, self.rules)
        if move.color:
            merit -= 60
        hurts_next = face_of(card) in ("draw2", "draw4", "skip")
        if hurts_next and view.next is not None and view.counts[view.next] <= 2:
            merit += 70
        if sum(map(bool, view.counts)) == 2 and VALUE[card] == 20:
            # Between two, these give another turn: worth it with a card to follow.
            merit += 12 if held[color] > 1 else -6
        return merit + aim(view, move) / 100

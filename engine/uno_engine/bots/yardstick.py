"""The bot that the others are measured against, with the strategy of RLCard's rule agent."""

from collections import Counter

from uno_protocol import Move, View, color_of

from ..decks.classic import WILD_DRAW4, holds_color
from .bot import Bot


class Yardstick(Bot):
    """Holds wild cards back, picks the color held most, and otherwise plays at random. It always
    calls UNO, and never bluffs or challenges."""

    def decide(self, view: View, moves: list[Move]) -> Move:
        if plain := [move for move in moves if move.card and color_of(move.card)]:
            return self.random.choice(plain)
        if view.phase != "discard" and holds_color(view.hand, view.color):
            moves = [move for move in moves if move.card != WILD_DRAW4]
        held = Counter(map(color_of, view.hand))
        if colored := [move for move in moves if move.color]:
            most = max(held[move.color] for move in colored)
            return self.random.choice([move for move in colored if held[move.color] == most])
        return moves[0]

"""The bot that the others are measured against, with the strategy of RLCard's rule agent."""

from collections import Counter

from uno_protocol import Move, View, color_of

from .bot import Bot


class Yardstick(Bot):
    """Holds wild cards back, picks the color held most, and otherwise plays at random. It always
    calls UNO, and never bluffs or challenges."""

    def decide(self, view: View, moves: list[Move]) -> Move:
        if plain := [move for move in moves if move.card and color_of(move.card)]:
            return self.random.choice(plain)
        moves = [move for move in moves if not self.book.is_bluff(view.hand, view.color, move)]
        held = Counter(map(color_of, view.hand))
        if colored := [move for move in moves if move.color]:
            most = max(held[move.color] for move in colored)
            return self.random.choice([move for move in colored if held[move.color] == most])
        return moves[0]

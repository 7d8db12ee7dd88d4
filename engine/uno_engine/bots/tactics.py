"""Judgements that the normal and the hard bot share. They ask a card for its traits alone."""

from collections import Counter
from functools import cached_property

from uno_protocol import Move, View, color_of

from ..decks.deck import Kind
from ..decks.effects import REVERSE, SKIP
from ..rules.book import Rulebook

_NEARLY_OUT = 2


class Situation:
    """What one seat can tell from its view, and what a play would make of it."""

    def __init__(self, view: View, book: Rulebook) -> None:
        assert view.seat is not None
        self.view, self.book, self.seat = view, book, view.seat
        self.held = Counter(map(color_of, view.hand))
        self.duel = sum(map(bool, view.counts)) == 2

    @cached_property
    def partner(self) -> int | None:
        """One who still holds cards."""
        team = self.book.team_of(self.seat, len(self.view.counts))
        return next((seat for seat in team if seat != self.seat and self.view.counts[seat]), None)

    @cached_property
    def fewest_cards(self) -> int:
        """The smallest hand among the opponents who are still in."""
        ours = (self.seat, self.partner)
        return min(n for seat, n in enumerate(self.view.counts) if n and seat not in ours)

    def kind(self, move: Move) -> Kind:
        return self.book.kinds[move.card or ""]

    def rest(self, move: Move) -> list[Kind]:
        """The hand after this play."""
        rest = [self.book.kinds[card] for card in self.view.hand]
        rest.pop(self.view.hand.index(move.card or ""))
        return rest

    def neighbor(self, way: int) -> int:
        """The nearest seat with cards: 1 after this one in the order of play, or -1 before it."""
        counts, way = self.view.counts, way * self.view.direction
        around = ((self.seat + step * way) % len(counts) for step in range(1, len(counts)))
        return next(seat for seat in around if counts[seat])

    def best_discard(self, moves: list[Move]) -> Move:
        """The dearest card, but wild cards last, unless one could not go out on them."""

        def is_spare(kind: Kind) -> tuple[bool, bool, int]:
            return not kind.may_be_last, bool(kind.color), kind.points

        return max(moves, key=lambda move: is_spare(self.kind(move)))

    def trade_gain(self, move: Move) -> float:
        """How many cards fewer this play leaves the bot with, by trading hands."""
        kind, counts, left = self.kind(move), self.view.counts, len(self.view.hand) - 1
        if not left:
            return 0
        if kind.does("swap"):
            other = self.neighbor(1) if move.target is None else move.target
            return 0 if other == self.partner else left - counts[other]
        if kind.does("pass_hands"):
            return left - counts[self.neighbor(-1)]
        if kind.does("shuffle_hands"):
            return left - (sum(counts) - 1) / sum(map(bool, counts))
        return 0

    def aim(self, move: Move) -> int:
        """Higher for a card that is aimed at someone closer to going out, but not a partner."""
        if move.target is None or self.kind(move).does("swap"):
            return 0
        return -1000 if move.target == self.partner else -self.view.counts[move.target]

    def house_sense(self, move: Move) -> float:
        """What house rules make of a play, counted in cards. It is 0 in the classic game."""
        if len(self.view.hand) == 1:
            return 0
        return self._way_out(move) + self._stack(move) + self._teamwork(move)

    def run(self, move: Move) -> int:
        """The cards that can follow this one in the same turn."""
        kind = self.kind(move)
        if kind.steps or not kind.followed_by or self.view.phase not in ("play", "again"):
            return 0
        return sum(each.card in kind.followed_by for each in self.rest(move))

    def _way_out(self, move: Move) -> float:
        """Near the end, cards that can't be last have to go first."""
        if self.kind(move).may_be_last:
            return 0
        rest = self.rest(move)
        endings = sum(each.may_be_last for each in rest)
        return 6 if endings == 1 else 1 / len(rest)

    def _stack(self, move: Move) -> float:
        """Sends a pending draw at the shortest hand, and spends no wild card where another does."""
        kind = self.kind(move)
        if self.view.phase != "respond":
            return 0
        victim = self.neighbor(-1 if kind.effect == REVERSE else 1)
        total = self.view.pending_draw + kind.draws
        if victim == self.partner:
            return -total
        return total / (self.view.counts[victim] + 1) - (kind.color is None) * kind.draws

    def _teamwork(self, move: Move) -> float:
        """Spares the partner and, if they are the nearer to going out, plays to suit them."""
        if (partner := self.partner) is None:
            return 0
        view, kind = self.view, self.kind(move)
        hurts = kind.draws or (kind.effect == SKIP)
        if hurts and self.neighbor(1) == partner:
            return -2 - kind.draws
        if view.counts[partner] >= len(view.hand) - 1:
            return 0
        urgency = 1 if view.counts[partner] <= _NEARLY_OUT else 0.3
        if (hand := view.open_hands[partner] if view.open_hands else None) is not None:
            suits = (move.color or kind.color) in map(color_of, hand)
            return urgency * (1 + bool(hurts)) * suits
        return urgency * bool(hurts) / 2  # which brings the turn nearer to them

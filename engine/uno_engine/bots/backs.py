"""Where cards have two sides: which faces the hard bot has seen to be on one card."""

from collections import Counter, defaultdict

from uno_protocol import View
from uno_protocol.game.cards import Card

from ..rules.book import Rulebook


class Backs:
    def __init__(self, book: Rulebook) -> None:
        self._sides = book.deck.sides
        self._copies = Counter(book.backs) | Counter(book.cards)
        # By the side in play and a back: the fronts that it has been seen with.
        self._fronts: defaultdict[tuple[str | None, Card], set[Card]] = defaultdict(set)
        self._last_seen: list[list[Card]] = []  # by seat
        self._played: list[tuple[int, Card]] = []  # since then

    def hear_played(self, seat: int, card: Card) -> None:
        self._played.append((seat, card))

    def lose_track(self) -> None:
        """The hands are no longer those that were last seen."""
        self._last_seen = []

    def see(self, view: View) -> None:
        """Learns from the bot's own cards, and from a back that went when one card was played."""
        assert view.seat is not None
        pairs = list(zip(view.hand, view.backs[view.seat], strict=True))
        for seat, (before, now) in enumerate(zip(self._last_seen, view.backs, strict=False)):
            played = [card for player, card in self._played if player == seat]
            if len(played) == 1:
                pairs += [(played[0], back) for back in Counter(before) - Counter(now)][:1]
        other_side = next(side for side in self._sides if side != view.side)
        for front, back in pairs:
            self._fronts[view.side, back].add(front)
            self._fronts[other_side, front].add(back)
        self._last_seen, self._played = view.backs, []

    def last_seen(self, side: str, seat: int) -> list[Card]:
        """A hand's backs, without those of the cards that it has played since, as far as known."""
        backs = list(self._last_seen[seat]) if seat < len(self._last_seen) else []
        for card in (card for player, card in self._played if player == seat):
            likely = [back for back in backs if card in self._fronts[side, back]]
            for back in (likely or backs)[-1:]:
                backs.remove(back)
        return backs

    def fronts(self, view: View, back: Card) -> tuple[set[Card], int]:
        """Of the cards with this back in other hands: the known fronts, and how many are not."""
        assert view.seat is not None
        known = self._fronts[view.side, back]
        own = zip(view.hand, view.backs[view.seat], strict=True)
        return known - {f for f, b in own if b == back}, max(self._copies[back] - len(known), 0)

"""What the hard bot remembers: the discards, the colors that hands lack, and people's habits."""

from collections import Counter, defaultdict

from uno_protocol import View, color_of, events
from uno_protocol.game.cards import Card, Color

from ..rules.book import Rulebook


class Memory:
    def __init__(self, book: Rulebook) -> None:
        self._kinds = book.kinds
        self._deck = Counter(book.cards)
        self._discards: list[Card] = []  # the top card is last
        self._color: Color | None = None
        # By seat and color: the hand had none, and only so many of its cards have come since.
        self._since: defaultdict[int, dict[Color | None, int]] = defaultdict(dict)
        self.favorite: dict[int, Color] = {}  # the color that a seat last picked
        self.last_player: int | None = None
        self.covered_color: Color | None = None
        self._dares = self._challenges = 0
        self._tested: Counter[int] = Counter()
        self._guilty: Counter[int] = Counter()

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Played():
                self._played(event)
            case events.Drew(seat=seat, count=count):
                lacking = self._since[seat]
                for color in lacking:
                    lacking[color] += count
                if not event.forced:
                    lacking[self._color] = 0  # a drawn card of this color would be played at once
                    if self.favorite.get(seat) == self._color:
                        self.favorite.pop(seat, None)
            case events.TurnedUp(card=card):
                self._discards, self._color = [card], color_of(card)
                self._forget_hands()
            case events.ColorPicked(color=color):
                self._color = color
            case events.Passed(seat=seat):
                self._since[seat].pop(self._color, None)
            case events.Discarded(cards=cards):
                self._discards[-1:-1] = cards
            case events.Reshuffled():
                del self._discards[:-1]
            case events.Swapped() | events.Rotated() | events.HandsShuffled():
                self._forget_hands()
            case events.Challenged(target=target, guilty=guilty):
                self._challenges += 1
                self._tested[target] += 1
                self._guilty[target] += guilty

    def _played(self, played: events.Played) -> None:
        color = color_of(played.card)
        lacking = self._since[played.seat]
        if lacking.get(color):
            lacking[color] -= 1
        if played.color:
            self.favorite[played.seat] = played.color
            lacking.setdefault(self._color, 0)  # people mostly play a wild card when stuck
            lacking.pop(played.color, None)
        self._dares += self._kinds[played.card].bluffable
        self._discards.append(played.card)
        self.last_player = played.seat
        self.covered_color, self._color = self._color, played.color or color

    def _forget_hands(self) -> None:
        self._since.clear()
        self.favorite.clear()

    def unseen(self, view: View) -> Counter[Card]:
        """The cards in the draw pile and the other hands."""
        return self._deck - Counter(self._discards + view.hand)

    def could_hold(self, view: View, seat: int, color: Color | None) -> int:
        """How many of a seat's cards could be of this color."""
        return min(self._since[seat].get(color, view.counts[seat]), view.counts[seat])

    def challenge_rate(self) -> float:
        """How often a possible bluff is challenged at this table, starting from a guess."""
        return (self._challenges + 0.2) / (self._dares + 1)

    def bluff_rate(self, seat: int) -> float:
        """How ready a seat is to bluff, starting from a guess."""
        return (self._guilty[seat] + 0.01) / (self._tested[seat] + 1)

"""A seat's view as a row of numbers, in which seats are counted from its own."""

from array import array
from collections.abc import Iterable
from itertools import accumulate

from uno_protocol import Rules, View, events
from uno_protocol.game.combining import faces_of
from uno_protocol.game.view import PHASES

from ..rules import rulebook

HIGHEST = 2**15 - 1


class Observer:
    def __init__(self, rules: Rules, seats: int) -> None:
        self.cards = {card: at for at, card in enumerate(faces_of(rules))}
        self.colors = {color: at for at, color in enumerate(rulebook(rules).deck.printing.colors)}
        self._phases = {phase: at for at, phase in enumerate(PHASES)}
        self._sides = rulebook(rules).deck.sides
        cards, has_backs = len(self.cards), bool(self._sides)
        # Trained policies rely on this order. The phases are last, so that one can be added.
        sizes = {
            "hand": cards,
            "top": cards,
            "color": len(self.colors),
            "played": cards,
            "counts": seats,
            "scores": seats,
            "waiting": seats,
            "next": seats,
            "uncalled": seats,
            "discards_owed": seats,
            "open_hands": (seats - 1) * cards,
            "side": len(self._sides),
            "backs": seats * cards if has_backs else 0,
            "draw_back": cards if has_backs else 0,
            "clockwise": 1,
            "pending_draw": 1,
            "draws_to_color": 1,
            "draw_pile": 1,
            "round": 1,
            "phase": len(PHASES),
        }
        *starts, self.size = accumulate(sizes.values(), initial=0)
        self._starts = dict(zip(sizes, starts, strict=True))
        self.parts = {name: slice(at, at + sizes[name]) for name, at in self._starts.items()}
        self._blank = array("h", [0]) * self.size
        self._remembered = self._blank[:]  # each row starts from this, which has `played` filled in

    def hear(self, told: Iterable[events.Event]) -> None:
        """Counts the cards that have been played or discarded since the last shuffle."""
        for event in told:
            if type(event) is events.Played:
                self._remembered[self._starts["played"] + self.cards[event.card]] += 1
            elif type(event) is events.Discarded:
                self._count(self._remembered, self._starts["played"], event.cards)
            elif type(event) in (events.RoundStarted, events.Reshuffled):
                self._remembered = self._blank[:]

    def row(self, view: View, seat: int) -> "array[int]":
        row, start, seats = self._remembered[:], self._starts, len(view.counts)
        self._count(row, start["hand"], view.hand)
        row[start["top"] + self.cards[view.top]] = 1
        if view.color:
            row[start["color"] + self.colors[view.color]] = 1
        for other in range(seats):
            at = (other - seat) % seats
            row[start["counts"] + at] = view.counts[other]
            row[start["scores"] + at] = view.scores[other]
        for other in view.waiting:
            row[start["waiting"] + (other - seat) % seats] = 1
        if view.next is not None:
            row[start["next"] + (view.next - seat) % seats] = 1
        for other in view.uncalled:
            row[start["uncalled"] + (other - seat) % seats] = 1
        for other, owed in enumerate(view.discards_owed):
            row[start["discards_owed"] + (other - seat) % seats] = owed
        for other, hand in enumerate(view.open_hands):
            if hand and (at := (other - seat) % seats):
                self._count(row, start["open_hands"] + (at - 1) * len(self.cards), hand)
        if view.side:
            row[start["side"] + self._sides.index(view.side)] = 1
            for other, backs in enumerate(view.backs):
                self._count(row, start["backs"] + (other - seat) % seats * len(self.cards), backs)
            if view.draw_back:
                row[start["draw_back"] + self.cards[view.draw_back]] = 1
        row[start["draws_to_color"]] = view.draws_to_color
        row[start["clockwise"]] = view.direction == 1
        row[start["pending_draw"]] = view.pending_draw
        row[start["draw_pile"]] = view.draw_pile
        row[start["round"]] = min(view.round, HIGHEST)
        row[start["phase"] + self._phases[view.phase]] = 1
        return row

    def _count(self, row: "array[int]", start: int, cards: list[str]) -> None:
        places = self.cards
        for card in cards:
            row[start + places[card]] += 1

"""How seats and cards are spoken of to one receiver, who is "you"."""

from collections.abc import Iterable, Sequence

from ..base.text import listed
from ..game.cards import Card
from ..game.effective_rules import teams_of
from ..game.rules import Rules
from .cards import card_infos

_IRREGULAR = {"is": "are", "has": "have", "catches": "catch", "goes": "go", "passes": "pass"}


class Voice:
    def __init__(self, seat: int | None, names: Sequence[str], rules: Rules) -> None:
        self.seat, self.names, self.rules = seat, names, rules
        self.infos = card_infos(rules)

    def whom(self, seat: int) -> str:
        return "you" if seat == self.seat else self.names[seat]

    def does(self, seat: int, verb: str, *, opening: bool = True) -> str:
        """`Bo draws`, or `You draw`. The verb is one word, as it stands after a name."""
        if seat != self.seat:
            return f"{self.names[seat]} {verb}"
        return f"{'You' if opening else 'you'} {_IRREGULAR.get(verb, verb.removesuffix('s'))}"

    def all_do(self, seats: Sequence[int], verb: str, *, opening: bool = True) -> str:
        """`Bo wins`, or `You and Bo win`."""
        if len(seats) == 1:
            return self.does(seats[0], verb, opening=opening)
        you = ["You" if opening else "you"] * (self.seat in seats)
        others = [self.names[seat] for seat in seats if seat != self.seat]
        return f"{listed(you + others)} {_IRREGULAR.get(verb, verb.removesuffix('s'))}"

    def card(self, card: Card) -> str:
        return self.infos[card].name if card in self.infos else card

    def cards(self, cards: Iterable[Card]) -> str:
        in_order = sorted(cards, key=lambda c: self.infos[c].order if c in self.infos else -1)
        return ", ".join(map(self.card, in_order)) or "nothing"

    def teams(self) -> list[list[int]]:
        return teams_of(self.rules, len(self.names))

    def is_partner(self, seat: int | None) -> bool:
        return seat != self.seat and any(seat in t and self.seat in t for t in self.teams())

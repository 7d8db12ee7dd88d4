"""What a table's rules come to as a whole: which are in force, their cards, and their seats."""

from collections.abc import Iterator
from typing import Any

from ..base.errors import invalid
from ..base.fields import Field, fields_of
from ..decks import DECKS
from ..decks.extras import EXTRAS
from ..decks.types import Face
from .cards import Card
from .custom import check_card
from .rules import MAX_SEATS, MIN_SEATS, Rules

_CLASSIC = Rules()


def departures(rules: Rules) -> Iterator[tuple[Field, Any]]:
    """The keys that make the game differ from the classic one, each with its value."""
    for key, field in fields_of(Rules).items():
        value, needs = getattr(rules, key), field.setting.needs
        if value != getattr(_CLASSIC, key) and (needs is None or getattr(rules, needs)):
            yield field, value


def added_cards(rules: Rules) -> list[Card]:
    """The cards that the rules put in, beside the deck's own."""
    cards: list[Card] = []
    for field, value in departures(rules):
        cards += field.setting.adds[: len(value) if isinstance(value, tuple) else None]
    return cards


def faces_of(rules: Rules) -> dict[Card, Face]:
    """Every card that can turn up under these rules, in the order that a hand is sorted in."""
    return {**DECKS[rules.deck].faces, **{card: EXTRAS[card] for card in added_cards(rules)}}


def seat_counts(rules: Rules) -> list[int]:
    """The numbers of players that the rules are for, whatever the size of the deck."""
    needed = [field.setting.seats for field, _ in departures(rules) if field.setting.seats]
    return [n for n in range(MIN_SEATS, MAX_SEATS + 1) if all(n in each for each in needed)]


def teams_of(rules: Rules, seats: int) -> list[list[int]]:
    """Who plays together. Empty where all play alone, or where the seats can't be paired."""
    if not (rules.teams and seats in seat_counts(rules)):
        return []
    return [[seat, seat + seats // 2] for seat in range(seats // 2)]


def check_rules(rules: Rules) -> None:
    """Raises `invalid`, with the reason, for rules that cannot work."""
    for field, value in departures(rules):
        if (least := field.setting.min_on) and field.bounds and 0 < value < least:
            problem = f"expected 0, or {least} to {field.bounds[-1]}, got {value}"
            raise invalid(f"rules.{field.name}", problem)
    for index, card in enumerate(rules.custom_cards):
        check_card(card, f"rules.custom_cards[{index}]")
    if 0 < rules.mercy <= rules.hand_size:
        problem = f"a hand of {rules.hand_size} would be out at once under mercy {rules.mercy}"
        raise invalid("rules.mercy", f"{problem}; raise mercy, or deal fewer cards")
    if rules.teams and rules.scoring not in ("winner", "lowest"):
        problem = f"{rules.scoring} puts players out one by one, so it can't go with teams"
        raise invalid("rules.teams", f"{problem}; score by winner or lowest")

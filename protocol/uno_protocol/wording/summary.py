"""A table's rules and clock in plain sentences."""

from ..base.fields import fields_of
from ..game.custom import card_sentence
from ..game.rules import Clock, Rules

_WHEN_OFF = {
    "bluffing": "No bluffing: a Wild Draw Four needs a hand without the color in force.",
    "two_player_skip": "A Reverse never skips, even between two players.",
    "out_of_turn_penalty": "Playing out of turn costs nothing.",
    "hint_penalty": "Hinting costs nothing.",
}


def summary(rules: Rules, clock: Clock) -> list[str]:
    """The goal, the clock, and every way in which the table departs from the classic game."""
    sentences = [f"{rules.hand_size} cards each. {_goal(rules)}", _time(clock)]
    classic = Rules()
    for name, field in fields_of(Rules).items():
        value = getattr(rules, name)
        if isinstance(value, bool) and value != getattr(classic, name):
            sentences.append(f"{field.title}: {field.description}" if value else _WHEN_OFF[name])
    for number, card in enumerate(rules.custom_cards, 1):
        sentences.append(f"Custom card {number}: {card_sentence(card)}")
    return sentences


def _goal(rules: Rules) -> str:
    if rules.scoring == "last_standing":
        return "The first out wins, and the last one holding cards loses."
    if rules.scoring == "lowest":
        end = f"when someone reaches {rules.target}" if rules.target else "after one round"
        return f"Cards left count against you; the lowest score wins {end}."
    if rules.target:
        return f"Going out scores the other hands; first to {rules.target} wins."
    return "One round: the first out wins."


def _time(clock: Clock) -> str:
    if not clock.turn_ms:
        return "No time limit."
    bank = f", and a bank of {clock.bank_ms / 1000:g} s each round" if clock.bank_ms else ""
    return f"{clock.turn_ms / 1000:g} s a move{bank}."

"""Wild Customizable cards: the named effects, the steps to write new ones in, and the limits."""

from typing import Annotated, NamedTuple

from msgspec import Struct

from ..base.errors import invalid
from ..base.fields import doc, one_of
from ..base.text import check_text, counted, listed

MAX_STEPS = 4
MAX_RULE_TEXT = 200

EFFECTS = {
    "draw_to_color": "The next player draws until they get the color just picked.",
    "discard_wilds": "Everyone else discards all their wild cards.",
    "play_or_draw_three": "The next player plays a card or else draws three.",
    "extra_turn": "The player goes again.",
    "next_to_seven": "The next player draws or discards to exactly seven cards.",
    "all_to_three": "Everyone draws or discards to exactly three cards.",
    "open_hands": "All hands are face up until the player's next turn.",
    "joke": "The player tells a joke. Whoever laughs discards down to one card; "
    "if nobody does, the player draws four.",
}


class Who(NamedTuple):
    subject: str
    covers: frozenset[str]  # the parts of the table that it takes in, to see if steps overlap


class What(NamedTuple):
    predicate: str
    numbers: range | None = None
    only: tuple[str, ...] = ()  # the values of `who` that it goes with, if not all


WHO = {
    "player": Who("the player", frozenset({"player"})),
    "next": Who("the next player", frozenset({"next"})),
    "chosen": Who("a chosen player", frozenset({"chosen"})),
    "others": Who("everyone else", frozenset({"next", "chosen", "rest"})),
    "everyone": Who("everyone", frozenset({"player", "next", "chosen", "rest"})),
}

WHAT = {
    "draw": What("draws {cards}", range(1, 9)),
    "go_to": What("draws or discards to exactly {cards}", range(1, 11)),
    "skip": What("loses a turn"),
    "draw_to_color": What("draws until they get the color just picked"),
    "discard_wilds": What("discards all their wild cards"),
    "show_hand": What("shows their hand until the player's next turn"),
    "reverse": What("turns play round", only=("player",)),
    "go_again": What("goes again", only=("player",)),
    "swap": What("trades hands with the player", only=("next", "chosen")),
    "pass_hands": What("passes their hand on", only=("everyone",)),
}


class Step(Struct, frozen=True, omit_defaults=True):
    """One thing that a written card does."""

    who: Annotated[str, one_of(WHO), doc("Whom it happens to. The player picks the `chosen` one.")]
    what: Annotated[str, one_of(WHAT), doc("What happens. `skip` is losing a turn.")]
    n: Annotated[int, doc("The number of cards: 1 to 8 for `draw`, 1 to 10 for `go_to`.")] = 0


class CustomCard(Struct, frozen=True, omit_defaults=True):
    """The rule of one Wild Customizable card: an `effect` or `steps`, a `text`, or both."""

    effect: Annotated[str, one_of(EFFECTS), doc("A ready-made rule.")] | None = None
    steps: Annotated[tuple[Step, ...], doc("Up to 4 steps, which the server enforces.")] = ()
    text: Annotated[str, doc("A rule in words, which the table enforces by vote.")] | None = None


def card_sentence(card: CustomCard) -> str:
    """What the card does, for the people who are asked to agree to it."""
    sentences = [EFFECTS.get(card.effect, f"{card.effect}.")] if card.effect else []
    if card.steps:
        clauses = ", then ".join(_clause(step) for step in card.steps)
        sentences.append(f"{clauses[0].upper()}{clauses[1:]}.")
    if card.text:
        sentences.append(f'Table rule: "{card.text}"')
    return " ".join(sentences)


def clause(who: str, what: str, cards: str) -> str:
    """A step in words. One from a later release stands as it is named."""
    subject = WHO[who].subject if who in WHO else who
    predicate = WHAT[what].predicate.format(cards=cards) if what in WHAT else what
    return f"{subject} {predicate}"


def _clause(step: Step) -> str:
    return clause(step.who, step.what, counted(step.n, "card"))


def check_card(card: CustomCard, path: str) -> None:
    """Raises `invalid`, with the reason, for a card that makes no sense."""
    if card.text is not None:
        check_text(f"{path}.text", card.text, MAX_RULE_TEXT)
    if not (card.effect or card.steps or card.text):
        raise invalid(path, "expected an effect, steps or a text, got a card that does nothing")
    if card.effect and card.steps:
        raise invalid(path, "expected an effect or steps, got both")
    if len(card.steps) > MAX_STEPS:
        raise invalid(f"{path}.steps", f"expected {MAX_STEPS} steps at most, got {len(card.steps)}")
    for index, step in enumerate(card.steps):
        _check_number(step, f"{path}.steps[{index}].n")
        if (only := WHAT[step.what].only) and step.who not in only:
            wanted = f"expected {listed(only, 'or')} with {step.what}, got {step.who}"
            raise invalid(f"{path}.steps[{index}].who", wanted)
        for earlier in card.steps[:index]:
            if problem := _clash(earlier, step):
                raise invalid(f"{path}.steps[{index}]", problem)
    skipped = {part for step in card.steps if step.what == "skip" for part in WHO[step.who].covers}
    if skipped == WHO["everyone"].covers:
        raise invalid(f"{path}.steps", "if everyone loses a turn, nothing changes")


def _check_number(step: Step, path: str) -> None:
    numbers = WHAT[step.what].numbers
    if numbers is None and step.n:
        counting = listed(name for name, what in WHAT.items() if what.numbers)
        raise invalid(path, f"expected no number (only {counting} take one), got {step.n}")
    if numbers and step.n not in numbers:
        raise invalid(path, f"expected {numbers[0]} to {numbers[-1]} cards, got {step.n or 'none'}")


def _clash(earlier: Step, later: Step) -> str | None:
    before, after = WHO[earlier.who].covers, WHO[later.who].covers
    if later.what == "go_to" and earlier.what == "go_to" and before <= after:
        return f'"{_clause(later)}" undoes "{_clause(earlier)}"'
    nested = before <= after or after <= before
    if earlier.what == later.what and (before == after or (nested and not later.n)):
        return f'"{_clause(later)}" repeats "{_clause(earlier)}"'
    return None

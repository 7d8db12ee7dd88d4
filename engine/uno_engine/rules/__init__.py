"""The rules that a table may switch. Each is one entry, which hangs hooks in a rulebook."""

from functools import lru_cache

from uno_protocol.base.fields import fields_of
from uno_protocol.game.rules import Rules

from . import cards, draws, partners, penalties, scoring, sides, turns
from .book import Entry, Rulebook

ENTRIES: list[Entry] = [
    entry
    for room in (cards, draws, partners, penalties, scoring, sides, turns)
    for entry in room.ENTRIES
]


@lru_cache(maxsize=1024)
def rulebook(rules: Rules) -> Rulebook:
    book = Rulebook(rules)
    for key, unless, apply in ENTRIES:
        needs = fields_of(Rules)[key].setting.needs
        if getattr(rules, key) != unless and (needs is None or getattr(rules, needs)):
            apply(book, rules)
    return book

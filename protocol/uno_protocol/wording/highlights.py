"""A few true things to remember a match by."""

from collections.abc import Mapping

from ..base.text import listed

# By feat: the least that is worth a mention, and the words for who did it and how much.
_FEATS = {
    "biggest_draw": (4, "Biggest draw: {n} cards at once, for {who}."),
    "bluffs_caught": (1, "Most bluffs caught: {n}, by {who}."),
    "catches": (1, "Most players caught without UNO: {n}, by {who}."),
    "rounds_won": (2, "Most rounds won: {n}, by {who}."),
}


def highlights(feats: Mapping[str, Mapping[str, int]]) -> list[str]:
    """From each feat's numbers by name."""
    sentences = []
    for feat, (least, words) in _FEATS.items():
        numbers = feats.get(feat, {})
        if (best := max(numbers.values(), default=0)) >= least:
            sentences.append(
                words.format(who=listed(n for n in numbers if numbers[n] == best), n=best)
            )
    return sentences

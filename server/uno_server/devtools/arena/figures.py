"""From results to each entrant's win rate, and how far to trust it."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from .contest import Played

Z = 1.959964  # for 95%
_PRIOR_DEALS = 2


def wilson(wins: float, matches: float) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    spread = Z * math.sqrt(max(wins * (matches - wins), 0) / matches + Z**2 / 4)
    middle, whole = wins + Z**2 / 2, matches + Z**2
    return max((middle - spread) / whole, 0), min((middle + spread) / whole, 1)


@dataclass
class Tally:
    shares: defaultdict[int, list[float]] = field(  # by deal: its share of each match's win
        default_factory=lambda: defaultdict(list)
    )
    forfeits: list[str] = field(default_factory=list)

    @property
    def matches(self) -> int:
        return sum(map(len, self.shares.values()))

    @property
    def wins(self) -> float:
        return sum(map(sum, self.shares.values()))

    @property
    def rate(self) -> float:
        return self.wins / self.matches if self.shares else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, for the number of independent matches that these are worth."""
        if not self.shares:
            return 0, 1
        worth = self.matches / self._design_effect()
        return wilson(self.rate * worth, worth)

    def _design_effect(self) -> float:
        """How much more, or less, the deals' results vary than independent matches would. A few
        deals say little of that, so it starts from two that vary as independent ones do."""
        rate, deals = self.rate, len(self.shares)
        if not 0 < rate < 1:
            return 1
        found = sum((sum(each) - rate * len(each)) ** 2 for each in self.shares.values())
        if_independent = self.matches * rate * (1 - rate)
        return (deals * found / if_independent + _PRIOR_DEALS) / (deals + _PRIOR_DEALS)


def tally_of(entrant: int, results: Iterable[Played]) -> Tally:
    tally = Tally()
    for played in results:
        tally.shares[played.fixture.deal].append(played.wins.get(entrant, 0))
        if entrant in played.forfeits:
            tally.forfeits.append(f"match {played.fixture.number}: {played.forfeits[entrant]}")
    return tally

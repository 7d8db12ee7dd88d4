"""Who sits where in each match, and which deal it gets. Entrants are known by their numbers."""

from collections.abc import Iterator
from itertools import combinations, count, islice, permutations
from random import Random
from typing import NamedTuple

_MOST_TO_LIST = 7  # with more seats there are too many orders to go through, so they are drawn


class Fixture(NamedTuple):
    number: int  # from 1
    seated: tuple[int, ...]
    deal: int  # matches with the same number get the same cards


def arena_fixtures(entrants: int, matches: int, seed: str, *, fresh: bool) -> Iterator[Fixture]:
    """Each order round the table is played once from every seat, and then comes the next order."""
    seatings = (
        (number, circle[shift:] + circle[:shift])
        for number, circle in enumerate(_circles(entrants, Random(seed.encode(errors="replace"))))
        for shift in range(entrants)
    )
    for index, (circle, seated) in enumerate(islice(seatings, matches)):
        yield Fixture(index + 1, seated, index if fresh else circle)


def _circles(entrants: int, random: Random) -> Iterator[tuple[int, ...]]:
    """Every order round a table, again and again. Each is followed by its mirror image, so that
    even a short run has nobody more often on another's left than on their right."""
    others = range(1, entrants)
    while True:
        if entrants <= _MOST_TO_LIST:
            orders = [order for order in permutations(others) if order <= order[::-1]]
            random.shuffle(orders)
        else:
            orders = [tuple(random.sample(others, len(others)))]
        for order in orders:
            yield 0, *order
            yield 0, *reversed(order)


def league_fixtures(entrants: int, matches: int, seats: int, *, fresh: bool) -> Iterator[Fixture]:
    """Every pair meets once before any meets again. At a table for more than two, as with teams,
    each of the pair takes every other seat."""
    numbers = count(1)
    for meeting in range(matches):
        for pair in combinations(range(entrants), 2):
            number = next(numbers)
            seated = tuple(pair[(seat + meeting) % 2] for seat in range(seats))
            yield Fixture(number, seated, number if fresh else meeting // 2)

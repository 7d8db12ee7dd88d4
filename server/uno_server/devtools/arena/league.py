"""A round robin: playing it, and its standings, with ratings and a cross-table."""

import math
from collections import defaultdict
from itertools import islice
from typing import NamedTuple

from uno_engine.match import allowed_seats

from .contest import Contest, Played
from .figures import Tally, Z, tally_of
from .schedule import league_fixtures

# Whoever finishes none of its first matches, and forfeits half or more of them, is withdrawn. The
# other half may have gone to another broken entrant's forfeits.
TRIAL_MATCHES = 10

_AVERAGE, _ELO = 1500, 400 / math.log(10)
_FITTING_ROUNDS = 300


class Standing(NamedTuple):
    entrant: int
    rating: int
    margin: int  # half of the rating's 95% interval
    tally: Tally  # without walkovers
    walkovers: int  # matches that the other side forfeited
    against: dict[int, Tally]  # the same, by opponent


def play_league(contest: Contest, matches: int, *, fresh: bool) -> list[Played]:
    """A bot that hangs costs its timeout in every match, so a hopeless one is withdrawn early."""
    entrants, seats = len(contest.entrants), allowed_seats(contest.terms.rules)[0]
    fixtures = league_fixtures(entrants, matches, seats, fresh=fresh)
    meetings = math.ceil(TRIAL_MATCHES / (entrants - 1))
    trial = contest.play(islice(fixtures, meetings * math.comb(entrants, 2)))
    for standing in standings(entrants, trial):
        if TRIAL_MATCHES / 2 <= len(standing.tally.forfeits) == standing.tally.matches:
            contest.withdrawn.add(standing.entrant)
    return trial + contest.play(fixtures)


def standings(entrants: int, results: list[Played]) -> list[Standing]:
    """The best first. A forfeit is a loss for its maker, and nothing at all for the other side."""
    counted = [defaultdict[int, list[Played]](list) for _ in range(entrants)]
    walkovers = [0] * entrants
    for played in results:
        one, other = played.fixture.seated[:2]
        for me, opponent in ((one, other), (other, one)):
            if played.forfeits.keys() == {opponent}:
                walkovers[me] += 1
            else:
                counted[me][opponent].append(played)
    cross = [
        {other: tally_of(me, games) for other, games in counted[me].items()}
        for me in range(entrants)
    ]
    rows = []
    for me, (rating, margin) in enumerate(_ratings(cross)):
        own = sorted((each for games in counted[me].values() for each in games), key=_number)
        rows.append(Standing(me, rating, margin, tally_of(me, own), walkovers[me], cross[me]))
    return sorted(rows, key=lambda row: -row.rating)


def _number(played: Played) -> int:
    return played.fixture.number


_Record = dict[int, tuple[float, float]]  # by opponent: wins and matches


def _ratings(cross: list[dict[int, Tally]]) -> list[tuple[int, int]]:
    """Bradley-Terry strengths, on Elo's scale. They are fitted to the matches that were played out.
    Then each entrant's own forfeits are counted against it, while the others stay as they are."""
    played_out = [_record(row, with_forfeits=False) for row in cross]
    rated = [me for me, record in enumerate(played_out) if record]
    strengths = [1.0] * len(cross)
    for _ in range(_FITTING_ROUNDS if rated else 0):
        for me in rated:
            strengths[me] = _improved(strengths[me], played_out[me], strengths)
        mean = math.exp(sum(math.log(strengths[me]) for me in rated) / len(rated))
        for me in rated:
            strengths[me] /= mean
    return [_rating(_record(row, with_forfeits=True), strengths) for row in cross]


def _record(row: dict[int, Tally], *, with_forfeits: bool) -> _Record:
    """With one drawn match added for each opponent, which keeps a perfect record finite."""
    record = {}
    for other, tally in row.items():
        if matches := tally.matches - (0 if with_forfeits else len(tally.forfeits)):
            record[other] = tally.wins + 0.5, matches + 1.0
    return record


def _improved(strength: float, record: _Record, strengths: list[float]) -> float:
    """One step towards the strength at which the wins expected are the wins made."""
    wins = sum(won for won, _ in record.values())
    return wins / sum(
        matches / (strength + strengths[other]) for other, (_, matches) in record.items()
    )


def _rating(record: _Record, strengths: list[float]) -> tuple[int, int]:
    if not record:
        return _AVERAGE, 0
    strength = 1.0
    for _ in range(_FITTING_ROUNDS):
        strength = _improved(strength, record, strengths)
    information = sum(
        matches * strength * strengths[other] / (strength + strengths[other]) ** 2
        for other, (_, matches) in record.items()
    )
    return round(_AVERAGE + _ELO * math.log(strength)), round(Z * _ELO / math.sqrt(information))

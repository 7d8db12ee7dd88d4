"""Ratings, by OpenSkill. A win counts against each of the others, by how strong they are."""

from openskill.models import BradleyTerryFull

from ..documents import RatedStanding

_MODEL = BradleyTerryFull()

# A new player is taken to be as good as `normal`. The others follow from how often each level
# beats it, and no bot's skill ever changes.
_BOT_SKILLS = {"easy": 5, "normal": 25, "hard": 32}
_BOT_DOUBT = 3


def of_bot(level: str) -> RatedStanding:
    return RatedStanding(level, skill=_BOT_SKILLS.get(level, 25), doubt=_BOT_DOUBT)


def rate(teams: list[list[RatedStanding]], won: list[bool]) -> None:
    """Changes their skills by the result of one match."""
    before = [[_MODEL.rating(each.skill, each.doubt) for each in team] for team in teams]
    after = _MODEL.rate(before, ranks=[0.0 if has_won else 1.0 for has_won in won])
    for team, ratings in zip(teams, after, strict=True):
        for standing, rating in zip(team, ratings, strict=True):
            standing.skill, standing.doubt = rating.mu, rating.sigma


def shown(standing: RatedStanding) -> int:
    """Their skill at the least, so that one lucky match tops no list. It starts at 1000."""
    return round(1000 + 20 * (standing.skill - 3 * standing.doubt))

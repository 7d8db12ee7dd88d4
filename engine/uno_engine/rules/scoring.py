"""The values of `scoring`: what a round is worth, and when the match is won."""

from uno_protocol.events import Eliminated
from uno_protocol.game.rules import Rules

from ..core.state import Match
from .book import Entry, Rulebook, Scoring, Team


def _losers_hands(won: bool, own: int, losers: int) -> int:
    return losers if won else 0


def _own_hands(won: bool, own: int, losers: int) -> int:
    return own


def _first_to_target(match: Match, won_round: Team) -> list[int]:
    return won_round if max(match.scores) >= match.rules.target else []


def _lowest_at_target(match: Match, won_round: Team) -> list[int]:
    if max(match.scores) < match.rules.target:
        return []
    return [seat for seat, score in enumerate(match.scores) if score == min(match.scores)]


def _last_one_left(match: Match, won_round: Team) -> list[int]:
    return won_round if len(match.eliminated) == len(match.scores) - 1 else []


def _eliminate(match: Match) -> None:
    """The worst score goes first. The round's winner always stays in."""
    safe = (match.finished[0], *match.eliminated)
    for seat in sorted(range(len(match.scores)), key=lambda seat: -match.scores[seat]):
        if match.scores[seat] >= match.rules.target and seat not in safe:
            match.eliminated.append(seat)
            match.news.append(Eliminated(seat))


SCORINGS = {
    "winner": Scoring(_losers_hands, _first_to_target),
    "lowest": Scoring(_own_hands, _lowest_at_target),
    "last_standing": Scoring(lambda *_: 0, lambda match, won_round: won_round, plays_on=True),
    "elimination": Scoring(_own_hands, _last_one_left, after_round=_eliminate),
}


def _scoring(book: Rulebook, rules: Rules) -> None:
    book.scoring = SCORINGS[rules.scoring]


ENTRIES = [Entry("scoring", None, _scoring)]

"""Going out, scoring a round, and ending the match, for each value of `scoring`."""

from collections.abc import Callable
from typing import NamedTuple

from uno_protocol.events import MatchEnded, RoundEnded, WentOut

from ..core.order import turn_order
from ..core.state import Match, MatchOver, RoundOver, ask
from ..decks.classic import VALUE


class Scoring(NamedTuple):
    points: Callable[[int, list[int]], list[int]]  # from the first seat out and the hands' values
    winners: Callable[[Match], list[int]]  # nobody, while the match goes on
    plays_on: bool = False  # after someone has gone out


def _winner_takes_all(winner: int, values: list[int]) -> list[int]:
    return [sum(values) if seat == winner else 0 for seat in range(len(values))]


def _first_to_target(match: Match) -> list[int]:
    return match.finished[:1] if max(match.scores) >= match.rules.target else []


def _lowest_at_target(match: Match) -> list[int]:
    if max(match.scores) < match.rules.target:
        return []
    return [seat for seat, score in enumerate(match.scores) if score == min(match.scores)]


SCORINGS = {
    "winner": Scoring(_winner_takes_all, _first_to_target),
    "lowest": Scoring(lambda winner, values: values, _lowest_at_target),
    "last_standing": Scoring(
        lambda winner, values: [0] * len(values), lambda match: match.finished[:1], plays_on=True
    ),
}


def settle(match: Match) -> bool:
    """Lets empty hands go out, in turn order. True if that ended the round."""
    if all(match.hands):
        return False
    scoring = SCORINGS[match.rules.scoring]
    for seat in turn_order(match):
        if match.hands[seat] or seat in match.finished:
            continue
        match.finished.append(seat)
        match.shown = [entry for entry in match.shown if seat not in entry]
        if scoring.plays_on:
            match.news.append(WentOut(seat, len(match.finished)))
        if not scoring.plays_on or len(match.finished) == len(match.hands) - 1:
            _end_round(match, scoring)
            return True
    return False


def _end_round(match: Match, scoring: Scoring) -> None:
    winner = match.finished[0]
    points = scoring.points(winner, [sum(VALUE[card] for card in hand) for hand in match.hands])
    match.scores = [score + gain for score, gain in zip(match.scores, points, strict=True)]
    match.news.append(RoundEnded(winner, points, [list(hand) for hand in match.hands]))
    match.uncalled.clear()
    if winners := scoring.winners(match):
        end_match(match, points, winners)
    else:
        ask(match, RoundOver(points))


def end_match(match: Match, points: list[int], winners: list[int]) -> None:
    match.uncalled.clear()
    match.news.append(MatchEnded(winners))
    ask(match, MatchOver(points, winners))

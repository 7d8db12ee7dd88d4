"""Going out, scoring a round, and ending the match."""

from uno_protocol.events import MatchEnded, RoundEnded, WentOut
from uno_protocol.game.scorings import SCORINGS

from ..core.order import pass_turn, still_in, take_out
from ..core.state import Match, MatchOver, RoundOver, ask, is_last_round
from ..rules import rulebook


def end_turn(match: Match) -> None:
    if not settle(match):
        pass_turn(match)


def settle(match: Match) -> bool:
    """Lets emptied hands go out, in turn order, and sees who is left. True if the round ended."""
    if all(match.hands):
        return False
    book = rulebook(match.rules)
    for seat in still_in(match):
        if not match.hands[seat]:
            match.finished.append(seat)
            take_out(match, seat)
            if book.scoring.plays_on:
                match.news.append(WentOut(seat, len(match.finished)))
            if not book.scoring.plays_on or len(still_in(match)) <= 1:
                _end_round(match)
                return True
    left = still_in(match)
    if not set(left) <= set(book.team_of(left[0], len(match.hands))):
        return False
    match.finished = match.finished or left[:1]
    _end_round(match)
    return True


def _end_round(match: Match) -> None:
    book, winner, seats = rulebook(match.rules), match.finished[0], len(match.hands)
    won = book.team_of(winner, seats)

    def worth(seat: int) -> int:
        if seat in won:
            return 0
        if seat in match.knocked_out:
            return book.knocked_out_points
        return sum(book.kinds[piece].points for piece in match.hands[seat])

    worths = [worth(seat) for seat in range(seats)]
    owns = {seat: sum(worths[each] for each in team) for team in book.teams(seats) for seat in team}
    gain, total = book.scoring.gain, sum(worths)
    points = [gain(seat in won, owns[seat], total) for seat in range(seats)]
    match.scores = [score + gain for score, gain in zip(match.scores, points, strict=True)]
    match.news.append(RoundEnded(winner, points, [*map(book.fronts, match.hands)]))
    match.uncalled.clear()
    book.scoring.after_round(match)
    if winners := book.scoring.winners(match, won):
        end_match(match, points, list(winners))
    elif is_last_round(match):
        end_match(match, points, leaders(match))
    else:
        ask(match, RoundOver(points))


def scores_best_first(match: Match) -> list[int]:
    """Of those who are still in the match."""
    scores = (score for seat, score in enumerate(match.scores) if seat not in match.eliminated)
    return sorted(scores, reverse=not SCORINGS[match.rules.scoring].lowest_leads)


def leaders(match: Match) -> list[int]:
    best = scores_best_first(match)[0]
    tied = (seat for seat, score in enumerate(match.scores) if score == best)
    return [seat for seat in tied if seat not in match.eliminated]


def end_match(match: Match, points: list[int], winners: list[int]) -> None:
    match.uncalled.clear()
    match.news.append(MatchEnded(winners))
    ask(match, MatchOver(points, winners))

"""Bots playing one another, with no server and no clock."""

from collections.abc import Iterator, Mapping

from uno_protocol import Move

from ..core.state import Match, MatchOver, News, RoundOver, waiting
from ..match import make_move, next_round
from ..play.legal import may_move
from ..views import events_for, public_view, seat_view
from .bot import Bot


def bot_moves(match: Match, bots: Mapping[int, Bot]) -> list[tuple[int, Move]]:
    """What each bot wants to do now, the most urgent first."""
    public = public_view(match)
    seats = [seat for seat in may_move(match) if seat in bots]
    wishes = [(seat, bots[seat].choose(seat_view(match, seat, public))) for seat in seats]
    return by_urgency(match, [(seat, move) for seat, move in wishes if move])


def by_urgency(match: Match, moves: list[tuple[int, Move]]) -> list[tuple[int, Move]]:
    """Calls first, then catches, jump-ins and turns."""
    on_turn = waiting(match)
    return sorted(
        moves, key=lambda m: (m[1].kind != "uno", not m[1].is_call, m[0] in on_turn, m[0])
    )


def play_out(match: Match, news: News, bots: Mapping[int, Bot]) -> Iterator[News]:
    """Plays to the end of the match, and yields the news of each step."""
    while not isinstance(match.decision, MatchOver):
        for seat, bot in bots.items():
            bot.hear(events_for(news, seat))
        if isinstance(match.decision, RoundOver):
            news = next_round(match)
        else:
            seat, move = bot_moves(match, bots)[0]
            news = make_move(match, seat, match.turn, move)
        yield news

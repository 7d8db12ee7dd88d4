"""The door into the engine: every change to a match is one of these functions.

Each changes the match in place and returns the news of what happened. A refusal changes nothing.
"""

from uno_protocol.base.errors import UnoError
from uno_protocol.events import Penalized, TimedOut
from uno_protocol.game.moves import Move
from uno_protocol.game.rules import MIN_SEATS, Rules

from .core.piles import draw
from .core.state import Drawn, Match, News, RoundOver, in_round, waiting
from .decks.classic import max_seats
from .play.actions import act
from .play.dealing import deal, draw_for_dealer
from .play.endings import end_match
from .play.legal import legal_moves
from .play.mildest import mildest_move
from .play.refusals import is_out_of_turn, refusal

_PENALTIES = {"out_of_turn": 1, "hint": 2, "rule": 2}


def new_match(rules: Rules, seats: int, seed: bytes, last_turn: int = 0) -> tuple[Match, News]:
    """Deals the first round. Turns are numbered on from `last_turn`."""
    if not MIN_SEATS <= seats <= max_seats(rules):
        raise ValueError(f"These rules are for {MIN_SEATS} to {max_seats(rules)} seats.")
    match = Match(rules, seed, [0] * seats, last_turn, RoundOver([]))
    deal(match, draw_for_dealer(match))
    return match, _news(match)


def next_round(match: Match) -> News:
    if not isinstance(match.decision, RoundOver):
        raise ValueError("A round can be dealt only between rounds.")
    deal(match, (match.dealer + 1) % len(match.hands))
    return _news(match)


def make_move(match: Match, seat: int, turn: int, move: Move) -> News:
    """Raises UnoError: `stale`, `not_your_turn` or `illegal_move`."""
    if turn != match.turn and not move.is_call:
        raise UnoError("stale", f"That move was for turn {turn}, and this is turn {match.turn}.")
    moves = legal_moves(match, seat)
    bare = Move(move.kind, move.card, move.color, move.target, move.left)
    if bare in moves:
        act(match, seat, move)
        return _news(match)
    liable = match.rules.out_of_turn_penalty and in_round(match) and seat not in match.out_of_turn
    if liable and is_out_of_turn(match, seat, move, moves):
        match.out_of_turn.append(seat)
        return penalize(match, seat, "out_of_turn")
    raise refusal(match, seat, bare, moves)


def penalize(match: Match, seat: int, reason: str) -> News:
    if not (in_round(match) and match.hands[seat]):
        raise ValueError("Only a seat that holds cards in a round can be penalized.")
    match.news.append(Penalized(seat, reason))
    draw(match, seat, _PENALTIES[reason])
    return _news(match)


def time_out(match: Match, seat: int) -> News:
    """Makes the mildest moves for a waiting seat: all its discards, or a draw and what follows."""
    match.news.append(TimedOut(seat))
    turn = match.turn
    while seat in waiting(match) and (match.turn == turn or isinstance(match.decision, Drawn)):
        act(match, seat, mildest_move(match, seat))
    return _news(match)


def abandon(match: Match) -> News:
    """Ends the match with no winner."""
    end_match(match, [], [])
    return _news(match)


def _news(match: Match) -> News:
    news, match.news = match.news, []
    return news

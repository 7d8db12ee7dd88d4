"""An accusation at a table: opening it, taking votes, telling everyone, and the penalty."""

from typing import TYPE_CHECKING

from uno_engine.core.state import in_round
from uno_engine.match import penalize
from uno_protocol import UnoError
from uno_protocol.messages import Accusation

from ..storage.documents import Ballot
from . import ballots

if TYPE_CHECKING:
    from .live_match import Game


def accuse(game: "Game", seat: int, target: int, reason: str) -> None:
    game.refuse_if_paused()
    game.state.ballot = ballots.accuse(game.table.state, game.state, seat, target, reason)
    game.timing.ballot_from = game.timing.now()
    announce(game, game.state.ballot, None)


def vote(game: "Game", seat: int, number: int, guilty: bool) -> None:
    ballot = game.state.ballot
    if ballot is None or ballot.number != number:
        raise UnoError("stale", "That vote is over.")
    game.refuse_if_paused()
    announce(game, ballot, ballots.vote(ballot, seat, guilty))


def recount_if_short(game: "Game", ballot: Ballot) -> None:
    """After someone has left the table."""
    if ballots.has_lost_someone(ballot, game.table.state.seats):
        announce(game, ballot, ballots.recount(ballot, game.table.state.seats))


def dismiss_if_moot(game: "Game", ballot: Ballot) -> None:
    """After a move, which may have ended the round or taken the accused out of it."""
    if not (in_round(game.match) and game.match.hands[ballot.accused]):
        announce(game, ballot, "dismissed")


def announce(game: "Game", ballot: Ballot, verdict: str | None) -> None:
    """Tells the table how the vote stands, and carries out a verdict."""
    if verdict:
        game.state.ballot = None
    game.table.tell(accusation(game, ballot, verdict))
    game.table.save()
    if verdict in ("guilty", "owned_up"):
        game.publish(penalize(game.match, ballot.accused, ballot.reason))


def accusation(game: "Game", ballot: Ballot, verdict: str | None) -> Accusation:
    left = max(round((game.timing.ballot_ends() - game.timing.now()) * 1000), 0)
    return Accusation(
        number=ballot.number,
        accuser=ballot.accuser,
        accused=ballot.accused,
        reason=ballot.reason,
        waiting=[] if verdict else ballot.waiting,
        votes=ballot.votes,
        needed=ballot.needed,
        remaining_ms=0 if verdict else left,
        verdict=verdict,
    )

"""The legal moves. A move is legal if and only if it is listed here."""

from collections.abc import Sequence

from msgspec.structs import replace

from uno_protocol.game.moves import Move

from ..core.order import holders
from ..core.state import Match, waiting
from ..rules import rulebook
from ..rules.book import Rulebook
from .phases import GIVING_WAY, PHASES


def legal_moves(match: Match, seat: int) -> list[Move]:
    """Calls and catches come first and giving way last, so that the first move is a fair one."""
    book = rulebook(match.rules)
    moves = offered(book, match, seat)
    if book.bans:
        moves = [move for move in moves if not book.ban(match, seat, move)]
    if book.must_play and _must_play(book, match, seat, moves):
        moves = [move for move in moves if move not in GIVING_WAY]
    if book.aimed:
        moves = _with_targets(book, match, seat, moves)
    return moves


def may_move(match: Match) -> Sequence[int]:
    """The seats whose moves are worth listing. No other has any."""
    anyone = match.uncalled or rulebook(match.rules).adds
    return range(len(match.hands)) if anyone else waiting(match)


def offered(book: Rulebook, match: Match, seat: int) -> list[Move]:
    """The phase's moves, those that rules add, and calls, before any is banned."""
    decision, moves = match.decision, []
    if seat in decision.waiting():
        moves = PHASES[type(decision)].moves(book, match, seat, decision)
    for add in book.adds:
        moves = [move for move in add(match, seat) if move not in moves] + moves
    if moves and _could_be_bluff(book, moves[0]):
        moves.sort(key=lambda move: (move.kind != "play", _could_be_bluff(book, move)))
    if match.uncalled and match.hands[seat]:
        calls = [Move("uno")] if seat in match.uncalled else []
        catches = [Move("catch", target=other) for other in match.uncalled if other != seat]
        moves = calls + catches + moves
    return moves


def _could_be_bluff(book: Rulebook, move: Move) -> bool:
    return move.card is not None and book.kinds[move.card].bluffable and move.kind == "play"


def _must_play(book: Rulebook, match: Match, seat: int, moves: list[Move]) -> bool:
    """Nobody is ever forced to bluff."""
    hand = match.hands[seat]
    return any(applies(match.decision) for applies in book.must_play) and any(
        move.kind == "play" and not book.is_bluff(hand, match.color, move) for move in moves
    )


def _with_targets(book: Rulebook, match: Match, seat: int, moves: list[Move]) -> list[Move]:
    """A card with a step for a chosen player is listed once for each, unless it is the last."""
    if len(match.hands[seat]) == 1:
        return moves
    listed = []
    for move in moves:
        if move.kind == "play" and move.card in book.aimed:
            listed += [replace(move, target=t) for t in sorted(holders(match)) if t != seat]
        else:
            listed.append(move)
    return listed

"""The legal moves. A move is legal if and only if it is listed here."""

from uno_protocol.cards import COLORS
from uno_protocol.moves import Move

from .deck import FITS
from .house import rulebook
from .rulebook import Rulebook
from .state import Discards, Drawn, Joke, Match, OpeningColor, Respond, Turn

DRAW, PASS, ACCEPT, CHALLENGE, LAUGH, UNO = (
    Move(kind) for kind in ("draw", "pass", "accept", "challenge", "laugh", "uno")
)


def legal_moves(match: Match, seat: int) -> list[Move]:
    """Calls and catches come first and giving way last, so that the first move is a fair one."""
    book = rulebook(match.rules)
    moves = _answers(book, match, seat)
    for amend in book.amendments:
        moves = amend(book, match, seat, moves)
    if match.uncalled and match.hands[seat]:
        calls = [UNO] if seat in match.uncalled else []
        calls += [Move("catch", target=other) for other in match.uncalled if other != seat]
        return calls + moves
    return moves


def _answers(book: Rulebook, match: Match, seat: int) -> list[Move]:
    decision = match.decision
    if isinstance(decision, Turn):
        if decision.seat != seat:
            return []
        return [*book.plays(match, seat, FITS[match.discard_pile[-1], match.color]), DRAW]
    if isinstance(decision, Drawn) and decision.seat == seat:
        return [*book.plays(match, seat, frozenset([decision.card])), PASS]
    if isinstance(decision, Respond) and decision.seat == seat:
        return [ACCEPT, CHALLENGE] if decision.evidence else [ACCEPT]
    if isinstance(decision, OpeningColor) and decision.seat == seat:
        return [Move("color", color=color) for color in COLORS]
    if isinstance(decision, Discards) and (left := decision.owed[seat]):
        return [Move("discard", card, left=left) for card in dict.fromkeys(match.hands[seat])]
    if isinstance(decision, Joke) and seat in decision.listening:
        return [LAUGH, PASS]
    return []

"""The legal moves. A move is legal if and only if it is listed here."""

from collections.abc import Sequence

from uno_protocol.game.cards import COLORS
from uno_protocol.game.moves import Move
from uno_protocol.game.rules import MAX_SEATS

from ..core.state import Discards, Drawn, Joke, Match, OpeningColor, Respond, Turn, waiting
from ..decks.classic import FITS
from ..rules.house import rulebook
from ..rules.rulebook import plays

DRAW, PASS, ACCEPT, CHALLENGE, LAUGH, UNO = (
    Move(kind) for kind in ("draw", "pass", "accept", "challenge", "laugh", "uno")
)
CATCH = [Move("catch", target=seat) for seat in range(MAX_SEATS)]


def legal_moves(match: Match, seat: int) -> list[Move]:
    """Calls and catches come first and giving way last, so that the first move is a fair one."""
    decision = match.decision
    if type(decision) is not Turn:
        moves = _answers(match, seat)
    elif decision.seat == seat:
        moves = plays(match.hands[seat], FITS[match.discard_pile[-1]][match.color])
        moves.append(DRAW)
    else:
        moves = []
    for amend in rulebook(match.rules).amendments:
        moves = amend(match, seat, moves)
    if match.uncalled and match.hands[seat]:
        moves = _calls(match, seat) + moves
    return moves


def may_move(match: Match) -> Sequence[int]:
    """The seats whose moves are worth listing. No other has any."""
    return range(len(match.hands)) if match.uncalled or match.rules.jump_in else waiting(match)


def _calls(match: Match, seat: int) -> list[Move]:
    calls = [UNO] if seat in match.uncalled else []
    return calls + [CATCH[other] for other in match.uncalled if other != seat]


def _answers(match: Match, seat: int) -> list[Move]:
    """To any decision but a plain turn."""
    decision = match.decision
    if isinstance(decision, Drawn) and decision.seat == seat:
        return [*plays(match.hands[seat], [decision.card]), PASS]
    if isinstance(decision, Respond) and decision.seat == seat:
        return [ACCEPT, CHALLENGE] if decision.evidence else [ACCEPT]
    if isinstance(decision, OpeningColor) and decision.seat == seat:
        return [Move("color", color=color) for color in COLORS]
    if isinstance(decision, Discards) and (left := decision.owed[seat]):
        return [Move("discard", card, left=left) for card in dict.fromkeys(match.hands[seat])]
    if isinstance(decision, Joke) and seat in decision.listening:
        return [LAUGH, PASS]
    return []

"""Why a move that is not listed is refused, in words that tell its sender what to do."""

from uno_protocol.base.errors import UnoError
from uno_protocol.base.text import listed, quoted
from uno_protocol.game.moves import MOVE_KINDS, Move

from ..core.state import Discards, Drawn, Joke, Match, Turn, waiting
from ..decks.deck import fronts
from ..rules import rulebook
from .legal import legal_moves


def is_out_of_turn(match: Match, seat: int, move: Move, moves: list[Move]) -> bool:
    return (
        move.kind == "play"
        and move.card in fronts(match.hands[seat])
        and seat not in waiting(match)
        and all(jump.card != move.card for jump in moves)
    )


def refusal(match: Match, seat: int, move: Move, moves: list[Move]) -> UnoError:
    book, decision = rulebook(match.rules), match.decision
    if move.kind == "discard" and isinstance(decision, Discards):
        owed = decision.owed[seat]
        if move.left is not None and move.left != owed:
            return UnoError("stale", f"You owe {owed} now, not {move.left}.")
    if move.kind in ("laugh", "pass") and isinstance(decision, Joke) and seat not in waiting(match):
        return UnoError("stale", "The joke needs no more answer from you.")
    if move.kind not in MOVE_KINDS:
        return _illegal(f"There is no move of kind {quoted(move.kind)}.")
    for way in legal_moves(match, seat, with_banned=True):
        is_meant = way == move or (way.card and (way.kind, way.card) == (move.kind, move.card))
        if is_meant and (reason := book.ban(match, seat, way)):
            return _illegal(reason)
    if move.is_call:
        return _illegal("No call is due." if move.kind == "uno" else "They can't be caught now.")
    if move.card is not None and move.card not in fronts(match.hands[seat]):
        return _illegal(f"You hold no {quoted(move.card)}.")
    if ways := [way for way in moves if (way.kind, way.card) == (move.kind, move.card)]:
        needs = [name for name in ("color", "target", "left") if getattr(ways[0], name) is not None]
        takes = f"a listed {listed(needs)}" if needs else "no color or target"
        return _illegal(f"That move takes {takes}. Send it exactly as it stands in moves.")
    if seat not in waiting(match):
        return UnoError("not_your_turn", "It is not your turn.")
    if move.kind == "play" and move.card:
        if isinstance(decision, Drawn) and move.card != decision.card:
            return _illegal("After drawing, only the drawn card may be played.")
        if isinstance(decision, Turn):
            top = book.top(match)
            return _illegal(
                f"{move.card} does not fit on {top.card if top.color else match.color}."
            )
    kinds = listed(dict.fromkeys(way.kind for way in moves), "or")
    return _illegal(f"That is not possible now. Your moves are of kind {kinds}.")


def _illegal(message: str) -> UnoError:
    return UnoError("illegal_move", message)

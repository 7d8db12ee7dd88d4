"""Dealing afresh all that one seat can't see, so that a search can't cheat."""

from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from uno_protocol import View, events

from ..core.shuffle import shuffle
from ..core.state import Again, Drawn, Evidence, Match, News, Respond, Secret
from ..decks.deck import Piece, front, fronts
from ..play.legal import legal_moves
from ..rules import rulebook
from ..views import public_view, seat_view


class _Place(NamedTuple):
    pile: list[Piece]
    at: int


def as_told(news: News, seat: int) -> News:
    """Without the other seats' secrets."""
    told = (n.public if isinstance(n, Secret) and n.seat != seat else n for n in news)
    return [item for item in told if item is not None]


def redeal(match: Match, seat: int, told: list[events.Event], seed: bytes) -> None:
    """The result depends only on what the seat sees, and on the new seed."""
    places = _hidden(match, seat_view(match, seat, public_view(match)), told)
    match.seed = b"redealt " + seed  # even given the game's own seed, it must not know the future
    # The true deal is a possible one, so this ends, and mostly within a few attempts.
    for attempt in count():
        pieces = sorted(pile[at] for pile, at in places)
        shuffle(pieces, seed, f"redeal {attempt}")
        for (pile, at), piece in zip(places, pieces, strict=True):
            pile[at] = piece
        _renew_decision(match)
        if _is_possible(match):
            return


def _hidden(match: Match, view: View, told: list[events.Event]) -> list[_Place]:
    piles = [match.draw_pile]
    for seat, hand in enumerate(match.hands):
        if seat != view.seat and not (view.open_hands and view.open_hands[seat] is not None):
            piles.append(hand)
    places = [_Place(pile, at) for pile in piles for at in range(len(pile))]
    unseen = [at for at, seen in enumerate(_discards_seen(told)) if not seen]
    return places + [_Place(match.discard_pile, at) for at in unseen]


def _discards_seen(told: list[events.Event]) -> list[bool]:
    """From the bottom of the pile. The cards of someone who is knocked out go there unseen."""
    seen: list[bool] = []
    for event in told:
        match event:
            case events.TurnedUp():
                seen = [True]
            case events.Played():
                seen.append(True)
            case events.Discarded():
                seen[-1:-1] = [True] * len(event.cards)
            case events.KnockedOut():
                seen[-1:-1] = [False] * event.count
            case events.Reshuffled():
                del seen[:-1]
    return seen


def _renew_decision(match: Match) -> None:
    """Where the open decision names cards of a hand, it now names the new ones."""
    decision = match.decision
    if isinstance(decision, Drawn):
        decision.card = front(match.hands[decision.seat][-1])
    elif isinstance(decision, Respond) and decision.evidence:
        # Cards drawn for a missed call came after the card was played, and are no evidence.
        held = match.hands[match.player][: len(decision.evidence.hand)]
        guilty = rulebook(match.rules).holds(held, match.covered_color)
        match.decision = replace(decision, evidence=Evidence(fronts(held), guilty))


def _is_possible(match: Match) -> bool:
    """Two phases open only for someone who has a card to play, and everyone sees the phase."""
    decision = match.decision
    if isinstance(decision, Drawn):
        return rulebook(match.rules).is_playable(match, decision.seat, decision.card)
    if isinstance(decision, Again):
        return any(move.kind == "play" for move in legal_moves(match, decision.seat))
    return True

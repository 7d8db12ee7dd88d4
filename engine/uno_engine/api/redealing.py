"""Dealing afresh all that one seat can't see, so that a search can't cheat."""

from itertools import count

from msgspec.structs import replace

from uno_protocol import View, events

from ..core.shuffle import shuffle
from ..core.state import Again, Drawn, Evidence, Match, News, Respond, Secret
from ..decks.deck import Piece, front, fronts
from ..play.legal import legal_moves
from ..rules import rulebook
from ..views import public_view, seat_view

_FRONT, _BACK = 0, 1
_Place = tuple[list[Piece], int]  # a pile or a hand, and an index in it
_Seen = tuple[bool, bool]  # a piece's front, and its back


def as_told(news: News, seat: int) -> News:
    """Without the other seats' secrets."""
    told = (n.public if isinstance(n, Secret) and n.seat != seat else n for n in news)
    return [item for item in told if item is not None]


def redeal(match: Match, seat: int, told: list[events.Event], seed: bytes) -> None:
    """The result depends only on what the seat sees, and on the new seed."""
    view, discards = seat_view(match, seat, public_view(match)), _discards_seen(told)
    # Fronts and backs are dealt apart, since which go together is a secret too.
    hidden = {_FRONT: _hidden_fronts(match, view) + _unseen(match, discards, _FRONT)}
    if view.side:
        under_the_top = _places(match.draw_pile)[:-1]
        hidden[_BACK] = under_the_top + _unseen(match, discards, _BACK)
    match.seed = b"redealt " + seed  # even given the game's own seed, it must not know the future
    # The true deal is a possible one, so this ends, and mostly within a few attempts.
    for attempt in count():
        for face, places in hidden.items():
            _mix(places, face, seed, f"redeal {attempt} face {face}")
        _renew_decision(match)
        if _is_possible(match):
            return


def _mix(places: list[_Place], face: int, seed: bytes, label: str) -> None:
    pieces = [pile[at].split("/") for pile, at in places]
    cards = sorted(faces[face] for faces in pieces)  # so that nothing is left of the true order
    shuffle(cards, seed, label)
    for (pile, at), faces, card in zip(places, pieces, cards, strict=True):
        faces[face] = card
        pile[at] = "/".join(faces)


def _places(pile: list[Piece]) -> list[_Place]:
    return [(pile, at) for at in range(len(pile))]


def _hidden_fronts(match: Match, view: View) -> list[_Place]:
    places = _places(match.draw_pile)
    for seat, hand in enumerate(match.hands):
        if seat != view.seat and not (view.open_hands and view.open_hands[seat]):
            places += _places(hand)
    return places


def _unseen(match: Match, seen: list[_Seen], face: int) -> list[_Place]:
    return [(match.discard_pile, at) for at, faces in enumerate(seen) if not faces[face]]


def _discards_seen(told: list[events.Event]) -> list[_Seen]:
    """From the bottom of the pile. The cards of someone who is knocked out go there unseen."""
    seen: list[_Seen] = []
    for event in told:
        match event:
            case events.TurnedUp():
                seen = [(True, False)]
            case events.Played():
                seen.append((True, False))
            case events.Discarded():
                seen[-1:-1] = [(True, False)] * len(event.cards)
            case events.KnockedOut():
                seen[-1:-1] = [(False, False)] * event.count
            case events.Reshuffled():
                del seen[:-1]
            case events.Flipped():
                seen = [(faces[_BACK], faces[_FRONT]) for faces in reversed(seen)]
                seen[-1] = True, seen[-1][_BACK]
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

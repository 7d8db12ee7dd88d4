"""What each seat may see. A view starts from what is public, and a seat's own cards are added."""

from typing import get_args

from msgspec.structs import replace

from uno_protocol.cards import Card
from uno_protocol.events import Event
from uno_protocol.fields import tag_of
from uno_protocol.view import Private, View

from .legal import legal_moves
from .order import upcoming
from .state import (
    Decision,
    Discards,
    Drawn,
    Match,
    MatchOver,
    News,
    Respond,
    RoundOver,
    Secret,
    Turn,
    waiting,
)

_PHASES = {decision: tag_of(decision) for decision in get_args(Decision)}


def public_view(match: Match) -> View:
    """A spectator's view."""
    decision = match.decision
    over = decision if isinstance(decision, (RoundOver, MatchOver)) else None
    acting = decision.seat if isinstance(decision, Respond) else match.player
    return View(
        seat=None,
        hand=[],
        moves=[],
        turn=match.turn,
        phase=_PHASES[type(decision)],
        waiting=waiting(match),
        top=match.discard_pile[-1],
        color=match.color,
        direction=match.direction,
        counts=list(map(len, match.hands)),
        scores=list(match.scores),
        draw_pile=len(match.draw_pile),
        discard_pile=len(match.discard_pile),
        round=match.round,
        dealer=match.dealer,
        winners=decision.winners if isinstance(decision, MatchOver) else [],
        next=None if over else upcoming(match, acting),
        pending_draw=decision.owed if isinstance(decision, (Turn, Respond)) else 0,
        uncalled=list(match.uncalled),
        discards_owed=list(decision.owed) if isinstance(decision, Discards) else [],
        open_hands=_all_hands(match) if over else _face_up(match),
        finished=list(match.finished),
        points=over.points if over else [],
    )


def private_part(match: Match, seat: int | None) -> Private:
    if seat is None:
        return Private(None, [], [])
    decision = match.decision
    drawn = decision.card if isinstance(decision, Drawn) and decision.seat == seat else None
    return Private(seat, list(match.hands[seat]), legal_moves(match, seat), drawn)


def seat_view(match: Match, seat: int | None, public: View) -> View:
    own = private_part(match, seat)
    return replace(public, seat=seat, hand=own.hand, moves=own.moves, drawn=own.drawn)


def open_view(match: Match, public: View) -> View:
    """For the record of a match: a spectator who sees every hand."""
    return replace(public, open_hands=_all_hands(match))


def events_for(news: News, seat: int | None) -> list[Event]:
    events = []
    for item in news:
        if not isinstance(item, Secret):
            events.append(item)
        elif item.seat == seat:
            events.append(item.private)
        elif item.public:
            events.append(item.public)
    return events


def confidants(news: News) -> list[int]:
    """The seats that are told more than a spectator is."""
    return [item.seat for item in news if isinstance(item, Secret)]


def open_events(news: News) -> list[Event]:
    return [item.private if isinstance(item, Secret) else item for item in news]


def _all_hands(match: Match) -> list[list[Card] | None]:
    return [list(hand) for hand in match.hands]


def _face_up(match: Match) -> list[list[Card] | None]:
    if not match.shown:
        return []
    shown = {seat for seat, _ in match.shown}
    return [list(hand) if seat in shown else None for seat, hand in enumerate(match.hands)]

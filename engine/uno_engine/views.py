"""What each seat may see. A view starts from what is public, and a seat's own cards are added."""

from typing import get_args

from msgspec.structs import replace

from uno_protocol.base.fields import tag_of
from uno_protocol.events import Event
from uno_protocol.game.cards import Card
from uno_protocol.game.view import View

from .core.order import upcoming
from .core.state import (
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
from .play.legal import legal_moves

_PHASES = {decision: tag_of(decision) for decision in get_args(Decision)}


def public_view(match: Match) -> View:
    """A spectator's view."""
    decision, deciding = match.decision, waiting(match)
    acting = decision.seat if type(decision) is Respond else match.player
    over = decision if isinstance(decision, (RoundOver, MatchOver)) else None
    return View(
        seat=None,
        hand=[],
        moves=[],
        turn=match.turn,
        phase=_PHASES[type(decision)],
        waiting=deciding,
        top=match.discard_pile[-1],
        color=match.color,
        direction=match.direction,
        counts=[len(hand) for hand in match.hands],
        scores=list(match.scores),
        draw_pile=len(match.draw_pile),
        discard_pile=len(match.discard_pile),
        round=match.round,
        dealer=match.dealer,
        winners=decision.winners if isinstance(decision, MatchOver) else [],
        next=upcoming(match, acting) if deciding else None,
        pending_draw=decision.owed if isinstance(decision, (Turn, Respond)) else 0,
        uncalled=list(match.uncalled),
        discards_owed=list(decision.owed) if isinstance(decision, Discards) else [],
        open_hands=_face_up(match, bool(over)) if over or match.shown else [],
        finished=list(match.finished),
        points=over.points if over else [],
    )


def seat_view(match: Match, seat: int | None, public: View) -> View:
    if seat is None:
        return public
    decision = match.decision
    drawn = decision.card if type(decision) is Drawn and decision.seat == seat else None
    hand, moves = list(match.hands[seat]), legal_moves(match, seat)
    return replace(public, seat=seat, hand=hand, moves=moves, drawn=drawn)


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


def view_in_full(match: Match, public: View) -> View:
    """With every hand face up, for the record of a match."""
    return replace(public, open_hands=[list(hand) for hand in match.hands])


def events_in_full(news: News) -> list[Event]:
    """With every secret, for the record of a match."""
    return [item.private if isinstance(item, Secret) else item for item in news]


def _face_up(match: Match, is_over: bool) -> list[list[Card] | None]:
    shown = {seat for seat, _ in match.shown}
    return [list(h) if is_over or seat in shown else None for seat, h in enumerate(match.hands)]

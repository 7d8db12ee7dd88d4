"""What each seat may see. A view starts from what is public, and a seat's own cards are added."""

from msgspec.structs import replace

from uno_protocol.events import Event
from uno_protocol.game.cards import Card
from uno_protocol.game.view import View

from .core.order import upcoming
from .core.state import (
    Discards,
    Drawn,
    Match,
    MatchOver,
    News,
    Respond,
    Roulette,
    RoundOver,
    Secret,
    Turn,
    is_last_round,
    waiting,
)
from .decks.deck import front, fronts
from .play.legal import legal_moves
from .play.phases import phase_of
from .rules import rulebook


def public_view(match: Match) -> View:
    """A spectator's view."""
    decision, deciding = match.decision, waiting(match)
    acting = decision.seat if isinstance(decision, (Respond, Roulette)) else match.player
    over = decision if isinstance(decision, (RoundOver, MatchOver)) else None
    eliminated = list(match.eliminated)
    view = View(
        seat=None,
        hand=[],
        moves=[],
        turn=match.turn,
        phase=phase_of(match).name,
        waiting=deciding,
        top=front(match.discard_pile[-1]),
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
        knocked_out=eliminated + [seat for seat in match.knocked_out if seat not in eliminated],
        eliminated=eliminated,
        last_round=is_last_round(match),
        draws_to_color=decision.to_color
        if type(decision) is Respond
        else type(decision) is Roulette,
    )
    return _revealed(match, view)


def seat_view(match: Match, seat: int | None, public: View) -> View:
    if seat is None:
        return public
    decision = match.decision
    drawn = decision.card if type(decision) is Drawn and decision.seat == seat else None
    hand, moves = fronts(match.hands[seat]), legal_moves(match, seat)
    return _revealed(match, replace(public, seat=seat, hand=hand, moves=moves, drawn=drawn))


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
    return replace(public, open_hands=[fronts(hand) for hand in match.hands])


def events_in_full(news: News) -> list[Event]:
    """With every secret, for the record of a match."""
    return [item.private if isinstance(item, Secret) else item for item in news]


def _revealed(match: Match, view: View) -> View:
    for reveal in rulebook(match.rules).reveals:
        view = reveal(match, view)
    return view


def _face_up(match: Match, is_over: bool) -> list[list[Card] | None]:
    shown = {seat for seat, _ in match.shown}
    return [fronts(h) if is_over or seat in shown else None for seat, h in enumerate(match.hands)]

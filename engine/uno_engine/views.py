"""What each seat may see. A view starts from what is public, and a seat's own cards are added."""

from typing import get_args

from msgspec.structs import replace

from uno_protocol.cards import Card
from uno_protocol.events import Event
from uno_protocol.fields import tag_of
from uno_protocol.view import View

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
    # By position, since a call with this many keywords takes three times as long.
    view = View(
        None,  # seat
        [],  # hand
        [],  # moves
        match.turn,
        _PHASES[type(decision)],
        deciding,
        match.discard_pile[-1],  # top
        match.color,
        match.direction,
        [*map(len, match.hands)],  # counts
        [*match.scores],
        len(match.draw_pile),
        len(match.discard_pile),
        match.round,
        match.dealer,
        [],  # winners
        upcoming(match, acting) if deciding else None,  # next
    )
    is_plain = not decision.owed if type(decision) is Turn else type(decision) is Drawn
    if is_plain and not (match.uncalled or match.shown or match.finished):
        return view
    return _with_extras(match, view)


def _with_extras(match: Match, view: View) -> View:
    """The fields that most views leave empty."""
    decision = match.decision
    over = decision if isinstance(decision, (RoundOver, MatchOver)) else None
    return replace(
        view,
        winners=decision.winners if isinstance(decision, MatchOver) else [],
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


def sort_out(news: News) -> tuple[list[Event], list[Event], list[int]]:
    """The events as a spectator hears them; the same in full; and the seats that are told more."""
    public, full, confidants = [], [], []
    for item in news:
        if type(item) is Secret:
            confidants.append(item.seat)
            full.append(item.private)
            if item.public:
                public.append(item.public)
        else:
            public.append(item)
            full.append(item)
    return public, full, confidants


def _face_up(match: Match, is_over: bool) -> list[list[Card] | None]:
    shown = {seat for seat, _ in match.shown}
    return [list(h) if is_over or seat in shown else None for seat, h in enumerate(match.hands)]

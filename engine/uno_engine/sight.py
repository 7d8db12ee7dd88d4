"""What each seat may see. A view starts from what is public, and a seat's own cards are added."""

from typing import get_args

from msgspec.structs import replace

from uno_protocol.cards import Card
from uno_protocol.events import Event
from uno_protocol.fields import tag_of
from uno_protocol.view import View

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
    is_over = type(decision) is RoundOver or type(decision) is MatchOver
    acting = decision.seat if type(decision) is Respond else match.player
    # By position, since a call with this many keywords takes three times as long.
    return View(
        None,  # seat
        [],  # hand
        [],  # moves
        match.turn,
        _PHASES[type(decision)],
        waiting(match),
        match.discard_pile[-1],  # top
        match.color,
        match.direction,
        [*map(len, match.hands)],  # counts
        [*match.scores],
        len(match.draw_pile),
        len(match.discard_pile),
        match.round,
        match.dealer,
        decision.winners if type(decision) is MatchOver else [],
        None if is_over else upcoming(match, acting),  # next
        decision.owed if type(decision) is Turn or type(decision) is Respond else 0,  # pending_draw
        None,  # drawn
        [*match.uncalled],
        [*decision.owed] if type(decision) is Discards else [],  # discards_owed
        _face_up(match, is_over) if is_over or match.shown else [],  # open_hands
        [*match.finished],
        decision.points if type(decision) is RoundOver or type(decision) is MatchOver else [],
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


def confidants(match: Match, news: News) -> list[int]:
    """The seats that learn more than a spectator does, beyond their own hand and moves."""
    seats = [match.decision.seat] if type(match.decision) is Drawn else []
    for item in news:
        if type(item) is Secret:
            seats.append(item.seat)
    return seats


def open_events(news: News) -> list[Event]:
    """For the record of a match, which is of a spectator who sees all."""
    return [item.private if isinstance(item, Secret) else item for item in news]


def _face_up(match: Match, is_over: bool) -> list[list[Card] | None]:
    shown = {seat for seat, _ in match.shown}
    return [list(h) if is_over or seat in shown else None for seat, h in enumerate(match.hands)]

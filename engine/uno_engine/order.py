"""Whose turn comes next. Seats that hold no cards are passed over, never removed."""

from uno_protocol.events import Skipped

from .state import Match, Turn, ask


def next_seat(match: Match, seat: int) -> int:
    hands = match.hands
    for _ in hands:
        seat = (seat + match.direction) % len(hands)
        if hands[seat]:
            break
    return seat


def turn_order(match: Match) -> list[int]:
    """Every seat, starting with the player."""
    count = len(match.hands)
    return [(match.player + step * match.direction) % count for step in range(count)]


def holders(match: Match) -> list[int]:
    return [seat for seat in turn_order(match) if match.hands[seat]]


def upcoming(match: Match, seat: int) -> int:
    """Who will get the turn after this seat, with lost turns taken into account."""
    seat = next_seat(match, seat)
    passed = []
    while seat in match.skips and seat not in passed:
        passed.append(seat)
        seat = next_seat(match, seat)
    return seat


def lose_turn(match: Match, seat: int) -> None:
    if seat not in match.skips:
        match.skips.append(seat)


def reach(match: Match, seat: int) -> None:
    """Play has come round to this seat, which hides the hands that its card turned face up."""
    match.player = seat
    if match.shown:
        match.shown = [(hand, until) for hand, until in match.shown if until != seat]


def pass_turn(match: Match, owed: int = 0) -> None:
    reach(match, next_seat(match, match.player))
    while match.player in match.skips:
        match.skips.remove(match.player)
        match.news.append(Skipped(match.player))
        reach(match, next_seat(match, match.player))
    ask(match, Turn(match.player, owed))

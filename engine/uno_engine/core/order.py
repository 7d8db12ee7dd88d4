"""Whose turn comes next. Seats that hold no cards are passed over, never removed."""

from uno_protocol.events import Skipped

from .state import Match, OpeningColor, Turn, ask


def next_seat(match: Match, seat: int) -> int:
    """The next one that holds cards."""
    hands = match.hands
    seat = (seat + match.direction) % len(hands)
    return seat if hands[seat] else next_seat(match, seat)


def turn_order(match: Match) -> list[int]:
    """Every seat, starting with the player."""
    count = len(match.hands)
    return [(match.player + step * match.direction) % count for step in range(count)]


def holders(match: Match) -> list[int]:
    return [seat for seat in turn_order(match) if match.hands[seat]]


def still_in(match: Match) -> list[int]:
    """In turn order. Unlike `holders`, it has a player whose last card is still taking effect."""
    out = (*match.finished, *match.knocked_out, *match.eliminated)
    return [seat for seat in turn_order(match) if seat not in out]


def take_out(match: Match, seat: int) -> None:
    """Forgets what a seat owed or showed, now that it holds no cards."""
    match.uncalled.pop(seat, None)
    match.shown = [entry for entry in match.shown if seat not in entry]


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


def hide_hands(match: Match, seat: int) -> None:
    """Play has come round to this seat, which hides the hands that its card turned face up."""
    match.shown = [(hand, until) for hand, until in match.shown if until != seat]


def pass_turn(match: Match, owed: int = 0) -> None:
    seat = match.player
    while True:
        seat = next_seat(match, seat)
        if match.shown:
            hide_hands(match, seat)
        if seat not in match.skips:
            break
        match.skips.remove(seat)
        match.news.append(Skipped(seat))
    match.player = seat
    ask(match, Turn(seat, owed) if match.color else OpeningColor(seat))

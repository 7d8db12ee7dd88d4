"""Seating those who have picked each other as partners."""

from uno_protocol.game.combining import teams_of

from ..storage.documents import TableState


def seat_partners(state: TableState) -> None:
    """Which seats make a team depends on how many there are, so this follows every change."""
    seats = state.seats
    names = {seat.name for seat in seats}
    for seat in seats:
        if seat.partner not in names or not state.rules.teams:
            seat.partner = None
    for first, second in teams_of(state.rules, len(seats)):
        for here, opposite in ((first, second), (second, first)):
            if seats[here].partner:
                there = next(i for i, s in enumerate(seats) if s.name == seats[here].partner)
                seats[opposite], seats[there] = seats[there], seats[opposite]

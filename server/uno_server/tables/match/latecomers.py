"""Those who have asked to be dealt in at the next round."""

from uno_engine.match import latecomer_problem
from uno_protocol import UnoError
from uno_protocol.base.errors import not_allowed

from ...storage.documents import LiveState, Seat, TableState
from ..descriptions import most_seats


def admit(table: TableState, live: LiveState, newcomer: Seat) -> None:
    """Raises UnoError with the reason why not."""
    if any(seat.name == newcomer.name for seat in live.latecomers):
        return
    if not table.takes_latecomers:
        raise not_allowed(f"{table.owner} is not dealing in latecomers. You can watch.")
    seats = len(table.seats) + len(live.latecomers)
    if seats >= most_seats(table):
        raise UnoError("table_full", "Every seat is taken, or spoken for. You can watch.")
    if problem := latecomer_problem(table.rules, seats):
        raise not_allowed(f"{problem} You can watch, and play in the next one.")
    live.latecomers.append(newcomer)


def seat_all(table: TableState, live: LiveState, *, ready: bool) -> bool:
    """At a deal, or when the match ends before one. False if nobody was waiting."""
    waiting, live.latecomers = live.latecomers, []
    for seat in waiting:
        seat.ready = ready
        table.spectators.remove(seat.name)
        table.seats.append(seat)
        live.bots_only &= seat.program
    return bool(waiting)


def forget(live: LiveState | None, name: str) -> None:
    if live:
        live.latecomers = [seat for seat in live.latecomers if seat.name != name]

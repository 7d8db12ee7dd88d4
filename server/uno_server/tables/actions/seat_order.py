"""Who sits where: the owner's order, a shuffle, and players' choice of partners."""

from random import Random

from uno_protocol.base.errors import invalid, not_allowed
from uno_protocol.base.text import listed, quoted

from ..table import Table


def order_seats(table: Table, names: list[str] | None) -> None:
    table.refuse_in_match("The seats can be changed")
    seats = table.state.seats
    if names is None:
        Random(table.services.new_seed()).shuffle(seats)
    elif sorted(names) != sorted(seat.name for seat in seats):
        raise invalid("names", f"expected {listed(seat.name for seat in seats)}, each once")
    else:
        seats.sort(key=lambda seat: names.index(seat.name))
        for seat in seats:
            seat.partner = None
    table.changed()


def pick_partner(table: Table, seat: int, name: str | None) -> None:
    table.refuse_in_match("Partners can be picked")
    if not table.state.rules.teams:
        raise not_allowed("This table does not play in teams.")
    seats = table.state.seats
    me = seats[seat]
    wanted = next((other for other in seats if other.name == name and other is not me), None)
    if name is not None and wanted is None:
        raise invalid("name", f"expected someone else who is seated here, got {quoted(name)}")
    if wanted and wanted.partner not in (None, me.name):
        raise not_allowed(f"{wanted.name} plays with {wanted.partner}. Pick someone else.")
    for other in seats:
        if other.partner == me.name:
            other.partner = None
    me.partner = name
    if wanted:
        wanted.partner = me.name
    table.changed()

"""What happened: the server's sentences for events, and ours for what changes at a table."""

from collections.abc import Iterator, Mapping, Sequence

from uno_protocol import events as e
from uno_protocol.base.text import listed
from uno_protocol.game.tables import TableInfo
from uno_protocol.messages import Accusation, Description, Table

from .settings import settings_of


def narrate(events: Sequence[e.Event]) -> list[str]:
    return [event.text for event in events if event.text]


def accusation_line(
    accusation: Accusation, names: Sequence[str], offenses: Mapping[str, str]
) -> str:
    accused = names[accusation.accused]
    offense = offenses.get(accusation.reason, accusation.reason)
    return {
        None: f"{names[accusation.accuser]} accuses {accused} of {offense}",
        "guilty": f"The table found {accused} guilty of {offense}",
        "owned_up": f"{accused} owned up to {offense}",
    }.get(accusation.verdict, f"The accusation against {accused} was dropped")


def rule_changes(old: TableInfo, new: TableInfo, description: Description) -> Iterator[str]:
    if (new.rules, new.clock) == (old.rules, old.clock):
        return
    before, after = (settings_of(description, table.rules, table.clock) for table in (old, new))
    changes = [
        f"{now.option.info.title} to {now.shown}"
        for was, now in zip(before, after, strict=True)
        if was.value != now.value
    ]
    yield f"{new.owner} set {listed(changes) or 'other rules'}"


def table_changes(old: TableInfo, new: TableInfo) -> Iterator[str]:
    before = {seat.name: seat for seat in old.seats}
    people = [*before, *old.spectators]
    for name in people:
        if name not in new.spectators and all(seat.name != name for seat in new.seats):
            yield f"{name} left"
    order = [seat.name for seat in new.seats]
    if order != list(before) and sorted(order) == sorted(before):
        yield f"The seats are now in this order: {', '.join(order)}"
    for seat in new.seats:
        was = before.get(seat.name)
        if was is None:
            yield f"{seat.name}{' (a bot)' * seat.bot} sat down"
        elif seat.connected != was.connected:
            yield f"{seat.name} is back" if seat.connected else f"{seat.name} lost the connection"
        elif seat.away != was.away and new.status == "playing":
            yield f"A bot plays for {seat.name}" if seat.away else f"{seat.name} took the seat back"
        elif seat.ready and not was.ready and new.status == "open":
            yield f"{seat.name} agreed"
        is_first_of_pair = seat.partner in order[order.index(seat.name) :]
        if was and seat.partner != was.partner and is_first_of_pair:
            yield f"{seat.name} and {seat.partner} are partners"
    for name in new.spectators:
        if name in new.next_round and name not in old.next_round:
            yield f"{name} will be dealt in at the next round"
        elif name not in old.spectators:
            yield (
                f"{name} did not agree in time, and is watching"
                if name in before
                else f"{name} is watching"
            )
    if new.owner != old.owner:
        yield f"{new.owner} now owns the table"
    if new.paused != old.paused and new.status == "playing":
        yield "The match is paused" if new.paused else "The match goes on"
    if new.takeover != old.takeover:
        yield f"Latecomers may {'now' if new.takeover else 'no longer'} take a bot's seat"
    if new.latecomers != old.latecomers:
        yield f"Latecomers are {'now' if new.latecomers else 'no longer'} dealt in"
    if new.name != old.name:
        yield f"The table is now called {new.name}"
    if new.max_seats != old.max_seats:
        yield f"The table now seats {new.max_seats}"


def house_changes(old: Table, new: Table) -> Iterator[str]:
    """What only those at the table are told."""
    if new.passcode != old.passcode:
        yield f"The table's code is now {new.passcode}" if new.passcode else "The code is taken off"
    yield from (f"{name} may come back" for name in old.removed if name not in new.removed)
    yield from (f"{name} is muted" for name in new.muted if name not in old.muted)
    yield from (f"{name} may chat again" for name in old.muted if name not in new.muted)
    is_warned = new.seat is not None and not new.table.seats[new.seat].ready  # by the server
    if new.starts_in_ms is not None and old.starts_in_ms is None and not is_warned:
        yield f"The match starts within {round(new.starts_in_ms / 1000)} s"

"""Who is at the table, and who sits where."""

from collections.abc import Iterator
from dataclasses import replace

from uno_protocol import requests as r
from uno_protocol.game.rules import MAX_SEATS, MIN_SEATS
from uno_protocol.game.tables import LEVELS, USUAL_LEVEL, TableInfo
from uno_protocol.setup.options import parse_int

from ..model.session import Session
from .actions import Action, Ask

_LEVEL_HELP = {
    "easy": "Plays at random, and sometimes forgets to call UNO.",
    "normal": "Plays like a careful person.",
    "hard": "Counts cards, remembers what you lack, and bluffs.",
}


def seating_actions(session: Session) -> Iterator[Action]:
    """The owner's say over who is at the table."""
    table = session.table
    if table is None or not session.is_owner:
        return
    sections = {
        "Bots": _bots(session),
        "The table": _table(session, table),
        "Latecomers": _latecomers(session, table),
        "Seats": _order(session, table),
        "People": _people(session, table),
    }
    for section, actions in sections.items():
        yield from (replace(action, section=section) for action in actions)


def partner_actions(session: Session) -> Iterator[Action]:
    table = session.table
    if table is None or session.seat is None or session.in_match or not session.teams:
        return
    for seat in table.seats:
        if seat.name != session.name and seat.partner is None:
            why = "You two then sit opposite each other, and win together."
            request = r.PickPartner(seat.name)
            yield Action(f"partner {seat.name}", f"Play with {seat.name}", request, why)
    if partner := table.seats[session.seat].partner:
        yield Action("partner none", f"Part from {partner}", r.PickPartner(), "Frees you both.")


def _bots(session: Session) -> Iterator[Action]:
    if not session.in_match:
        for level in sorted(LEVELS, key=lambda level: level != USUAL_LEVEL):
            label = f"Add {'an' if level == 'easy' else 'a'} {level} bot"
            yield Action(f"bot {level}", label, r.AddBot(level), _LEVEL_HELP[level])
        for offer in session.offers:
            label = f"Add {offer.name}, a program"
            yield Action(f"invite {offer.name}", label, r.Invite(offer.name), offer.help)


def _table(session: Session, table: TableInfo) -> Iterator[Action]:
    if not (session.describes and session.here):
        return
    name = Ask("The table's name", lambda text: r.EditTable(name=text))
    yield Action("name", "Name the table", name, "What the lobby lists it as.", table.name)
    seats = Ask("Seats", lambda text: r.EditTable(max_seats=parse_int(text, MIN_SEATS, MAX_SEATS)))
    yield Action("seats", "Number of seats", seats, "No more can sit.", str(table.max_seats))
    code = Ask("Code, or nothing for none", lambda text: r.EditTable(passcode=text.strip()))
    why = "Others need it to join or watch."
    yield Action("code", "Code to get in", code, why, session.here.passcode or "none")


def _latecomers(session: Session, table: TableInfo) -> Iterator[Action]:
    if session.describes:
        yield Action(
            "latecomers",
            f"{'Stop dealing' if table.latecomers else 'Deal'} latecomers in",
            r.EditTable(latecomers=not table.latecomers),
            "Someone who joins during a match gets a new seat at the next round.",
        )
    yield Action(
        "takeover",
        f"{'Stop letting' if table.takeover else 'Let'} latecomers take a bot's seat",
        r.AllowTakeover(not table.takeover),
        "Someone who joins during a match gets the bot's cards and score.",
    )


def _order(session: Session, table: TableInfo) -> Iterator[Action]:
    names = [seat.name for seat in table.seats]
    if session.in_match or not session.describes or len(names) < 3:
        return
    yield Action("shuffle", "Shuffle the seats", r.OrderSeats(), "Chosen partners stay together.")
    for seat, name in enumerate(names[1:], 1):
        order = [*names[: seat - 1], name, names[seat - 1], *names[seat + 1 :]]
        why = f"{name} trades seats with {names[seat - 1]}."
        yield Action(f"move {name}", f"Move {name} up", r.OrderSeats(order), why)


def _people(session: Session, table: TableInfo) -> Iterator[Action]:
    seated = [seat.name for seat in table.seats if not (seat.bot and session.in_match)]
    for name in (*seated, *table.spectators):
        if name != session.name:
            why = "In a match, a bot takes their seat." if session.in_match else "Frees the place."
            yield Action(f"remove {name}", f"Remove {name}", r.Remove(name), why)
    if not (session.describes and session.here):
        return
    for name in session.here.removed:
        yield Action(
            f"let back {name}", f"Let {name} back", r.LetBack(name), "They may join again."
        )
    muted = session.here.muted
    for name in dict.fromkeys([*table.spectators, *muted]):
        if name != session.name:
            verb, request = "Unmute" if name in muted else "Mute", r.Mute(name, name not in muted)
            why = "Someone who is muted can't chat or react."
            yield Action(f"{verb.lower()} {name}", f"{verb} {name}", request, why)
    people = [seat.name for seat in table.seats if not (seat.bot or seat.program)]
    for name in (*people, *table.spectators):
        if name != session.name:
            label, why = f"Hand the table over to {name}", "They become its owner."
            yield Action(f"hand over {name}", label, r.HandOver(name), why)

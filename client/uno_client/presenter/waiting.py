"""What the player can do towards the next match: in the lobby, and at a table between matches."""

from dataclasses import dataclass
from typing import NamedTuple

from uno_protocol import requests as r
from uno_protocol.base.text import listed
from uno_protocol.game.rules import MIN_SEATS
from uno_protocol.game.tables import TableInfo

from ..model.session import Session, deals_in, has_room
from .actions import Action, Ask, CloseResult, Proceed
from .words import table_line

NEW_TABLE = Action(
    "create", "Open a new table", r.CreateTable(), "You set its rules, and others can join."
)
NO_SEAT = "No table has a seat for you. Open a new one, and others can join you."
CLOSE_RESULT = Action("close", "waiting room", CloseResult())


class Listed(NamedTuple):
    """A table in the lobby."""

    table: TableInfo
    enter: Action  # `join` if there is a seat for this player, or else `watch`
    watch: Action


@dataclass(frozen=True)
class Step:
    """What brings the next match about, said three ways."""

    action: Action
    verb: str  # beside a key
    aim: str  # after "Press Enter to"


@dataclass(frozen=True)
class Waiting:
    step: Step | None
    awaited: str  # whom the match waits for
    others: list[Action]
    is_alone: bool  # an owner with nobody to play
    seats_will_lapse: bool
    hurry: Action | None  # for a guest who has agreed: to start without those who do not


def listed_tables(session: Session) -> list[Listed]:
    def seat_at(table: TableInfo) -> Action:
        if session.only_watching or not (has_room(table) or deals_in(table)):
            return _entering(table, spectate=True)
        return _entering(table, next_round=not has_room(table))

    tables = session.tables.tables if session.tables else []
    return [Listed(table, seat_at(table), _entering(table, spectate=True)) for table in tables]


def _entering(table: TableInfo, *, spectate: bool = False, next_round: bool = False) -> Action:
    def request(code: str | None) -> r.Request:
        return r.JoinTable(table.id, spectate, next_round, code)

    name = "watch" if spectate else "join"
    return Action(
        name,
        f"{name.title()} {table.name}",
        Ask("The table's code", request) if table.locked else request(None),
        "You are dealt in at the next round. " * next_round + listed(s.name for s in table.seats),
        table_line(table),
    )


def finds_no_seat(session: Session) -> bool:
    """There are tables, and none has a seat for this player."""
    tables = listed_tables(session)
    return bool(tables) and not (
        session.only_watching or any(t.enter.name == "join" for t in tables)
    )


def starts_in(session: Session, now: float) -> float | None:
    """Seconds, once someone has asked to start."""
    if session.here is None or session.here.starts_in_ms is None:
        return None
    return max(session.here.starts_in_ms / 1000 - (now - session.here_received), 0)


def waiting_at(session: Session, table: TableInfo) -> Waiting:
    is_short = len(table.seats) < MIN_SEATS
    others = []
    if session.can_sit:
        others.append(Action("sit", "take a seat", r.JoinTable(table.id)))
    if session.is_owner and has_room(table) and not session.is_starting:
        others.append(Action("bot", "add a bot", r.AddBot()))
    can_hurry = session.describes and session.seat is not None and not is_short
    hurry = Action("start", "start in 30 s", r.Start(table.revision, wait=True))
    return Waiting(
        _step(session),
        "more players" if is_short else _some(session.not_ready()) or table.owner,
        others,
        is_alone=session.is_owner and is_short,
        seats_will_lapse=any(not (seat.connected or seat.ready) for seat in table.seats),
        hurry=hurry if can_hurry and not (session.next_step or session.is_starting) else None,
    )


def team_of(session: Session, seat: int) -> str:
    return next((f"team {n}" for n, team in enumerate(session.teams, 1) if seat in team), "")


def _some(names: list[str]) -> str:
    """Short enough for the prompt line."""
    return listed(names) if len(names) < 3 else f"{len(names)} people"


def _step(session: Session) -> Step | None:
    again = "play again" if session.board else None
    if session.next_step == "agree":
        action = Action("agree", "agree to the rules", Proceed())
        return Step(action, again or "agree", again or "agree to these rules")
    if session.next_step == "start":
        verb, missing = again or "start the match", session.not_ready()
        if not missing:
            return Step(Action("start", verb, Proceed()), verb, verb)
        aim = f"{verb}, once {_some(missing)} {'have' if missing[1:] else 'has'} agreed"
        aim += ", or in 30 s" * session.describes
        return Step(Action("start", f"{verb} once all have agreed", Proceed()), verb, aim)
    return None

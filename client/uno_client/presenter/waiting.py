"""What the player can do towards the next match: in the lobby, and at a table between matches."""

from dataclasses import dataclass
from typing import NamedTuple

from uno_protocol import requests as r
from uno_protocol.base.text import listed
from uno_protocol.game.rules import MIN_SEATS
from uno_protocol.game.tables import TableInfo

from ..model.session import Session, has_room
from .actions import Action, CloseResult, Proceed
from .words import table_line

NEW_TABLE = Action(
    "create", "Open a new table", r.CreateTable(), "You set its rules, and others can join."
)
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


def listed_tables(session: Session) -> list[Listed]:
    def entering(table: TableInfo, *, spectate: bool) -> Action:
        name = "watch" if spectate else "join"
        request, people = r.JoinTable(table.id, spectate), listed(s.name for s in table.seats)
        return Action(name, f"{name.title()} {table.name}", request, people, table_line(table))

    return [
        Listed(
            table,
            entering(table, spectate=session.only_watching or not has_room(table)),
            entering(table, spectate=True),
        )
        for table in (session.tables.tables if session.tables else [])
    ]


def waiting_at(session: Session, table: TableInfo) -> Waiting:
    is_short = len(table.seats) < MIN_SEATS
    others = []
    if session.can_sit:
        others.append(Action("sit", "take a seat", r.JoinTable(table.id)))
    if session.is_owner and has_room(table) and not session.wants_to_start:
        others.append(Action("bot", "add a bot", r.AddBot()))
    return Waiting(
        _step(session),
        "more players" if is_short else listed(session.not_ready()) or table.owner,
        others,
        is_alone=session.is_owner and is_short,
        seats_will_lapse=any(not (seat.connected or seat.ready) for seat in table.seats),
    )


def team_of(session: Session, seat: int) -> str:
    return next((f"team {n}" for n, team in enumerate(session.teams, 1) if seat in team), "")


def _step(session: Session) -> Step | None:
    again = "play again" if session.board else None
    if session.next_step == "agree":
        action = Action("agree", "agree to the rules", Proceed())
        return Step(action, again or "agree", again or "agree to these rules")
    if session.next_step == "start":
        verb, missing = again or "start the match", session.not_ready()
        if not missing:
            return Step(Action("start", verb, Proceed()), verb, verb)
        aim = f"{verb}, once {listed(missing)} {'have' if missing[1:] else 'has'} agreed"
        return Step(Action("start", f"{verb} once all have agreed", Proceed()), verb, aim)
    return None

"""What can be done at a table besides moves."""

from collections.abc import Iterator
from dataclasses import dataclass

from uno_protocol import requests as r

from ..model.plan import Exit
from ..model.session import Session
from .actions import Action
from .narration import accusation_line


@dataclass(frozen=True)
class Vote:
    about: str
    tally: str
    answers: list[Action]  # guilty and innocent, or none if this player has no say


def table_actions(session: Session) -> Iterator[Action]:
    table = session.table
    if table is None:
        return
    if session.can_sit:
        yield Action("sit", "Take a seat", r.JoinTable(table.id), "Stop watching, and play.")
    if not session.in_match:
        yield Action("leave", "Leave the table", r.LeaveTable(), "Back to the list of tables.")
        return
    if session.can_resume:
        yield Action("resume", "Resume the match", r.Resume(), "The clocks run again.")
    elif session.is_owner:
        yield Action("pause", "Pause the match", r.Pause(), "The clocks stand still.")
    if session.is_away:
        yield Action("back", "Take your seat back", r.TakeBack(), "The bot stops playing for you.")
    elif session.seat is not None:
        yield Action("away", "Step away", r.StepAway(), "A bot plays until you are back.")
    if session.is_owner:
        why = "Nobody wins, and the table stays."
        yield Action("end", "End the match", r.EndMatch(), why, is_final=True)
    why = "A bot takes your seat for good."
    yield Action("leave", "Leave the table", r.LeaveTable(), why, is_final=True)


def accusation_actions(session: Session) -> Iterator[Action]:
    table = session.table
    view = session.board.view if session.board and session.in_match else None
    if not (table and view and view.waiting) or session.seat is None:
        return
    if session.has_accused or session.accusation:
        return
    for index, seat in enumerate(table.seats):
        for reason, offense in session.offenses.items():
            if not seat.bot and index != session.seat and view.counts[index]:
                yield Action(
                    f"accuse {seat.name} {reason}",
                    f"Accuse {seat.name} of {offense}",
                    r.Accuse(index, reason),
                    "They own up, or the others vote. You may accuse once a round.",
                )


def letting_watchers_in(session: Session) -> Action | None:
    """For the owner, while someone watches who could have a bot's seat."""
    table = session.table
    if not (table and session.is_owner and table.spectators) or table.takeover:
        return None
    has_bot = any(seat.bot for seat in table.seats)
    return Action("takeover", "let watchers in", r.AllowTakeover(True)) if has_bot else None


def vote(session: Session) -> Vote | None:
    accusation = session.accusation
    if accusation is None or session.board is None:
        return None
    is_accused = session.seat == accusation.accused
    yes, no = ("own up", "deny it") if is_accused else ("guilty", "not guilty")
    answers = [
        Action("guilty", yes, r.Vote(accusation.number, True)),
        Action("innocent", no, r.Vote(accusation.number, False)),
    ]
    return Vote(
        accusation_line(accusation, session.board.names, session.offenses),
        f"{accusation.votes} of {accusation.needed} votes",
        answers if session.can_vote else [],
    )


def ways_out(session: Session) -> dict[Exit, str]:
    """What quitting could mean, the usual one first. Empty where there is nothing to ask."""
    if session.offline:
        return {}
    if session.role == "host" and session.others():
        return {
            "quit": "Quit, and leave the game running for the others",
            "stop": "Quit, and stop the server for everyone",
        }
    if not session.in_match or session.seat is None:
        return {}
    if session.role == "solo":
        return {"quit": "Quit, and keep this match for next time", "drop": "Quit, and drop it"}
    return {"quit": "Quit; your seat is kept, and a bot plays it"}

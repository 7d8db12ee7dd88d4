"""What can be done at a table besides moves."""

from collections.abc import Iterator
from dataclasses import dataclass

from uno_protocol import requests as r
from uno_protocol.messages import Reaction

from ..model.plan import Exit
from ..model.session import Session
from .actions import Action
from .narration import accusation_line

_REACTION_SECONDS = 4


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
    is_watching = session.in_match and session.seat is None
    if is_watching and session.describes and session.name not in table.next_round:
        request = r.JoinTable(table.id, next_round=True)
        why = "You get a seat of your own, and start level with the last."
        yield Action("deal in", "Be dealt in at the next round", request, why)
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
    if session.is_owner and session.describes:
        why, finish = "The match counts, as the scores stand now.", r.EndMatch(leader_wins=True)
        yield Action("finish", "End now, and let the leader win", finish, why, is_final=True)
    if session.is_owner:
        why = "Nobody wins, and the table stays."
        yield Action("end", "End the match", r.EndMatch(), why, is_final=True)
    why = "A bot takes your seat for good, and it counts as a loss." * (session.seat is not None)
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


def reaction_actions(session: Session) -> Iterator[Action]:
    for each in session.description.reactions if session.table else ():
        yield Action(f"react {each.key}", each.text, r.React(each.key), detail=each.symbol)


def reaction_of(session: Session, name: str, now: float) -> tuple[Reaction, float] | None:
    """What shows at this person's seat, and for how many more seconds."""
    reaction, when = session.reactions.get(name, (None, 0))
    left = when + _REACTION_SECONDS - now
    return (reaction, left) if reaction and left > 0 else None


def letting_watchers_in(session: Session) -> Action | None:
    """For the owner, while someone watches who could have a bot's seat."""
    table = session.table
    if (
        not (table and session.is_owner and {*table.spectators} - {*table.next_round})
        or table.takeover
    ):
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
    if session.offline or session.role == "learn":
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

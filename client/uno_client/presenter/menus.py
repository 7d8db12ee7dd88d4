"""What can be done besides moves, as both front ends offer it."""

from collections.abc import Iterator
from typing import NamedTuple

from uno_protocol import requests as r
from uno_protocol.game.tables import LEVELS, USUAL_LEVEL

from ..model.plan import Exit
from ..model.session import Session
from .narration import OFFENSES

_LEVEL_HELP = {
    "easy": "Plays at random, and sometimes forgets to call UNO.",
    "normal": "Plays like a careful person.",
    "hard": "Counts cards, remembers what you lack, and bluffs.",
}


class Offer(NamedTuple):
    words: str  # what to type for it in plain mode
    label: str
    help: str
    request: r.Request


def seating_offers(session: Session) -> Iterator[Offer]:
    """The owner's say over who is at the table."""
    table = session.table
    if table is None or not session.is_owner:
        return
    if not session.in_match:
        for level in sorted(LEVELS, key=lambda level: level != USUAL_LEVEL):
            article = "an" if level == "easy" else "a"
            yield Offer(
                f"bot {level}", f"Add {article} {level} bot", _LEVEL_HELP[level], r.AddBot(level)
            )
    yield Offer(
        "takeover",
        f"{'Stop letting' if table.takeover else 'Let'} latecomers take a bot's seat",
        "Someone who joins during a match gets the bot's cards and score.",
        r.AllowTakeover(not table.takeover),
    )
    seated = [seat.name for seat in table.seats if not (seat.bot and session.in_match)]
    for name in (*seated, *table.spectators):
        if name != session.name:
            why = "In a match, a bot takes their seat." if session.in_match else "Frees the place."
            yield Offer(f"remove {name}", f"Remove {name}", why, r.Remove(name))


def table_offers(session: Session) -> Iterator[Offer]:
    table = session.table
    if table is None:
        return
    if session.can_sit:
        yield Offer("sit", "Take a seat", "Stop watching, and play.", r.JoinTable(table.id))
    if session.in_match:
        if session.can_resume:
            yield Offer("resume", "Resume the match", "The clocks run again.", r.Resume())
        elif session.is_owner:
            yield Offer("pause", "Pause the match", "The clocks stand still.", r.Pause())
        if session.is_away:
            yield Offer(
                "back", "Take your seat back", "The bot stops playing for you.", r.TakeBack()
            )
        elif session.seat is not None:
            yield Offer("away", "Step away", "A bot plays until you are back.", r.StepAway())
        if session.is_owner:
            yield Offer("end", "End the match", "Nobody wins, and the table stays.", r.EndMatch())
    why = "A bot takes your seat for good." if session.in_match else "Back to the list of tables."
    yield Offer("leave", "Leave the table", why, r.LeaveTable())


def accusation_offers(session: Session) -> Iterator[Offer]:
    table = session.table
    view = session.board.view if session.board and session.in_match else None
    if not (table and view and view.waiting) or session.seat is None:
        return
    if session.has_accused or session.accusation:
        return
    in_force = {
        "hint": table.rules.hint_penalty,
        "rule": any(c.text for c in table.rules.custom_cards),
    }
    for index, seat in enumerate(table.seats):
        for reason, applies in in_force.items():
            if applies and not seat.bot and index != session.seat and view.counts[index]:
                yield Offer(
                    f"accuse {seat.name} {reason}",
                    f"Accuse {seat.name} of {OFFENSES[reason]}",
                    "They own up, or the others vote. You may accuse once a round.",
                    r.Accuse(index, reason),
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

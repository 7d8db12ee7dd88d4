"""What happened, in sentences."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from msgspec.structs import replace

from uno_protocol import events as e
from uno_protocol.base.text import counted, listed
from uno_protocol.game.tables import TableInfo
from uno_protocol.messages import Accusation
from uno_protocol.setup.options import OPTIONS

from .cards import card_name, card_names
from .words import outcome

OFFENSES = {"out_of_turn": "playing out of turn", "hint": "hinting", "rule": "breaking a rule"}


def narrate(events: Sequence[e.Event], names: Sequence[str]) -> list[str]:
    lines: list[str] = []
    cause = None  # the line that the next draw is the outcome of
    for event in events:
        if isinstance(event, e.Drew) and cause is not None:
            lines[cause] += f": {_drew(event, names[event.seat], 'draws')}"
            cause = None
        else:
            lines += _sentences(event, names)
            if isinstance(event, e.Challenged | e.Caught | e.Penalized):
                cause = len(lines) - 1
    return lines


def verdict(events: Sequence[e.Event], names: Sequence[str]) -> str:
    """The outcome of the challenge among these events, without the cards that were drawn."""
    told = [
        replace(event, cards=None) if isinstance(event, e.Drew) else event
        for event in dropwhile(lambda event: not isinstance(event, e.Challenged), events)
    ]
    return next(iter(narrate(told, names)), "")


def _drew(event: e.Drew, who: str, verb: str) -> str:
    if not event.count:
        return f"{who} had nothing left to draw"
    if event.cards and event.count == 1:
        return f"{who} {verb} {card_name(event.cards[0])}"
    amount = event.count if verb == "draws" else "a card" if event.count == 1 else event.count
    return f"{who} {verb} {amount}" + (f" ({card_names(event.cards)})" if event.cards else "")


def _sentences(event: e.Event, names: Sequence[str]) -> Iterator[str]:
    who = names[event.seat] if hasattr(event, "seat") else ""
    match event:
        case e.DrewForDealer(numbers=numbers):
            drawn = (f"{names[seat]} {n}" for seat, n in enumerate(numbers) if n is not None)
            yield f"Draw for dealer: {', '.join(drawn)}"
        case e.RoundStarted():
            yield f"Round {event.round}: {names[event.dealer]} deals"
        case e.TurnedUp():
            yield f"The first card is {card_name(event.card)}"
        case e.ColorPicked():
            yield f"{who} picked {event.color}"
        case e.Played():
            verb = "jumped in with" if event.jumped_in else "played"
            target = "" if event.target is None else f" on {names[event.target]}"
            color = f" and picked {event.color}" if event.color else ""
            yield f"{who} {verb} {card_name(event.card)}{target}{color}"
            if event.rule:
                yield event.rule
        case e.Drew():
            yield _drew(event, who, "drew")
        case e.Passed():
            yield f"{who} kept the card"
        case e.Skipped():
            yield f"{who} lost a turn"
        case e.Reversed():
            yield "Play turned round"
        case e.Reshuffled():
            yield "The discards were reshuffled"
        case e.Challenged():
            verdict = "right" if event.guilty else "wrong"
            yield f"{who} challenged {names[event.target]} and was {verdict}"
        case e.HandShown():
            yield f"{who} held {card_names(event.cards)}"
        case e.UnoCalled():
            yield f"{who} called UNO!"
        case e.Caught():
            yield f"{who} caught {names[event.target]} without UNO"
        case e.Penalized():
            yield f"Penalty for {OFFENSES.get(event.reason, event.reason)}"
        case e.Swapped():
            yield f"{who} swapped hands with {names[event.target]}"
        case e.Rotated():
            yield "Every hand was passed on"
        case e.Discarded():
            yield f"{who} discarded {card_names(event.cards)}"
        case e.HandOpened():
            yield f"{who} shows {card_names(event.cards)}"
        case e.JokeAnswered():
            yield f"{who} laughed" if event.laughed else f"{who} kept a straight face"
        case e.TimedOut():
            yield f"{who} ran out of time"
        case e.WentOut():
            yield f"{who} is out, in place {event.place}"
        case e.RoundEnded():
            gains = [
                f"{names[s]} gets {counted(p, 'point')}" for s, p in enumerate(event.points) if p
            ]
            yield f"{names[event.winner]} went out first" + (f": {listed(gains)}" if gains else "")
        case e.MatchEnded():
            yield outcome(event.winners, names)
        case _ if event.text:
            yield event.text


def accusation_line(accusation: Accusation, names: Sequence[str]) -> str:
    accused = names[accusation.accused]
    offense = OFFENSES.get(accusation.reason, accusation.reason)
    return {
        None: f"{names[accusation.accuser]} accuses {accused} of {offense}",
        "guilty": f"The table found {accused} guilty of {offense}",
        "owned_up": f"{accused} owned up to {offense}",
    }.get(accusation.verdict, f"The accusation against {accused} was dropped")


def table_changes(old: TableInfo, new: TableInfo) -> Iterator[str]:
    before = {seat.name: seat for seat in old.seats}
    people = [*before, *old.spectators]
    for name in people:
        if name not in new.spectators and all(seat.name != name for seat in new.seats):
            yield f"{name} left"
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
    yield from (f"{name} is watching" for name in new.spectators if name not in people)
    if new.owner != old.owner:
        yield f"{new.owner} now owns the table"
    if (new.rules, new.clock) != (old.rules, old.clock):
        titles = (
            option.info.title
            for option in OPTIONS.values()
            if option.value(old.rules, old.clock) != option.value(new.rules, new.clock)
        )
        yield f"{new.owner} changed: {', '.join(titles)}"
    if new.paused != old.paused and new.status == "playing":
        yield "The match is paused" if new.paused else "The match goes on"
    if new.takeover != old.takeover:
        yield f"Latecomers may {'now' if new.takeover else 'no longer'} take a bot's seat"

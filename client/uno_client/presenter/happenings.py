"""What a table shows of the events: each seat's last deed, and what deserves to be said large."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from uno_protocol import events as e
from uno_protocol.base.text import counted

from ..model.board import Board


class Deed(NamedTuple):
    words: str
    card: str | None = None
    color: str | None = None  # that was picked for it


class Headline(NamedTuple):
    word: str  # in capitals
    text: str
    when: float
    hurts: bool = False  # it was done to this player
    cards: Sequence[str] = ()  # that are turned up one by one


def deeds_after(deeds: dict[int, Deed], events: Sequence[e.Event]) -> dict[int, Deed]:
    """By seat."""
    deeds, drew = dict(deeds), set()
    for event in events:
        match event:
            case e.RoundStarted():
                deeds.clear()
            case e.Played():
                deeds[event.seat] = Deed("played", event.card, event.color)
            case e.Drew():
                deeds[event.seat] = Deed(f"{'took' if event.forced else 'drew'} {event.count}")
                drew.add(event.seat)
            case e.Skipped() if event.seat not in drew:
                deeds[event.seat] = Deed("skipped")
            case e.Challenged():
                deeds[event.seat] = Deed("challenged")
    return deeds


def headline(board: Board) -> Headline | None:
    """The first thing that was done to this player, or else the last that concerns everyone."""
    found = list(_headlines(board))
    return next((each for each in found if each.hurts), found[-1] if found else None)


def _headlines(board: Board) -> Iterator[Headline]:
    view, when, me = board.view, board.received, board.view.seat
    hit = ""
    for event in board.update.events:
        text = event.text or ""
        match event:
            case e.Played() if event.seat != me:
                hit = f"{board.names[event.seat]} hits you with {board.deck.name(event.card)}"
            case e.Drew(face_up=True):
                cards = event.cards or []
                yield Headline(
                    f"+{event.count}", text.partition(":")[0], when, event.seat == me, cards
                )
            case e.Drew(forced=True) if event.seat == me:
                yield Headline(
                    f"+{event.count}", hit or f"You take {counted(event.count, 'card')}", when, True
                )
            case e.Skipped() if event.seat == me:
                yield Headline("SKIPPED", text, when, True)
            case e.Caught():
                yield Headline("CAUGHT", text, when, event.target == me)
            case e.Challenged():
                loser = event.target if event.guilty else event.seat
                yield Headline("BLUFF!" if event.guilty else "NO BLUFF", text, when, loser == me)
            case e.Swapped() if me in (event.seat, event.target):
                yield Headline("SWAP", text, when, event.target == me)
            case e.Rotated() | e.HandsShuffled():
                yield Headline("NEW HANDS", text, when)
            case e.KnockedOut():
                yield Headline("OUT", text, when, event.seat == me)
            case e.Flipped() if side := board.deck.sides.get(event.side):
                yield Headline(side.name.upper(), text, when)
            case e.UnoCalled():
                yield Headline("UNO!", text, when)
            case e.LastRound():
                yield Headline("LAST ROUND", text, when)
    if hit and view.waiting == [me] and (view.pending_draw or view.draws_to_color):
        yield Headline(f"+{view.pending_draw or '?'}", hit, when, True)

"""Steps: the few hundred bytes that are stored for each update of a match.

A step holds the update of a spectator who sees all, which the match's record keeps. It also holds
how the table differs from its last snapshot, most of which is rules, names and the two piles. So a
live table is a snapshot and its newest step, and putting those together needs no rule of the game.

Steps are arrays without keys. So `Step`, `MOVING` and `View` may grow only at their ends.
"""

from collections import Counter
from itertools import chain
from operator import attrgetter

import msgspec
from msgspec import Struct, msgpack
from msgspec.structs import astuple

from uno_engine.core.state import Match
from uno_protocol import Update, View
from uno_protocol.events import Event
from uno_protocol.game.cards import Card

from .documents import GameState, TableState

# The fields of a match, but for its rules, seed, hands and piles.
MOVING = (
    *("scores", "turn", "decision", "round", "dealer", "shuffles", "color", "covered_color"),
    *("direction", "player", "chosen", "agenda", "skips", "uncalled", "shown", "finished"),
    "out_of_turn",
)
_moving = attrgetter(*MOVING)


class Step(Struct, array_like=True, gc=False):
    seq: int
    events: list[Event]
    view: tuple[object, ...]  # the public one
    remaining_ms: int | None
    shown_banks_ms: list[int]
    hands: list[list[Card]]
    # The rest is not for the record.
    banks_ms: list[int]
    accusers: list[int]
    undrawn: int  # how many of the snapshot's draw pile are left
    top: Card  # beneath it are all the cards that are nowhere else
    moving: tuple[object, ...]


class Snapshot:
    """A table's whole state as last stored, and the newest step since."""

    __slots__ = ("draw_pile", "state", "step")

    def __init__(self, state: TableState) -> None:
        self.state = msgpack.encode(state)
        self.step: bytes | None = None
        # The match's own list. A shuffle makes another, and a step can't say what that holds.
        self.draw_pile = state.game.match.draw_pile if state.game else None

    def step_to(self, game: GameState, update: Update, events: list[Event]) -> bytes:
        """From a spectator's update, and its events with their secrets."""
        match = game.match
        return msgpack.encode(
            Step(
                update.seq,
                events,
                astuple(update.view),
                update.remaining_ms,
                update.banks_ms,
                match.hands,
                game.banks_ms,
                game.accusers,
                len(match.draw_pile),
                match.discard_pile[-1],
                _moving(match),
            )
        )


def restore(snapshot: bytes, newest_step: bytes | None) -> TableState:
    """A step that the snapshot already takes in is passed over."""
    state = msgpack.decode(snapshot, type=TableState)
    step = msgpack.decode(newest_step, type=Step) if newest_step else None
    if step and state.game and step.seq > state.seq:
        game, before = state.game, state.game.match
        fields = msgspec.to_builtins(before) | dict(zip(MOVING, step.moving, strict=False))
        fields["hands"] = step.hands
        fields["draw_pile"] = before.draw_pile[: step.undrawn]
        buried = Counter(chain(before.discard_pile, before.draw_pile, *before.hands))
        buried.subtract(chain([step.top], fields["draw_pile"], *step.hands))
        fields["discard_pile"] = [*buried.elements(), step.top]
        game.match = msgspec.convert(fields, Match)
        game.banks_ms, game.accusers = step.banks_ms, step.accusers
        state.seq, state.turn = step.seq, game.match.turn
    return state


def update_in(step: Step) -> Update:
    fields = dict(zip(View.__struct_fields__, step.view, strict=False), open_hands=step.hands)
    view = msgspec.convert(fields, View)
    return Update(step.seq, step.events, view, step.remaining_ms, step.shown_banks_ms)

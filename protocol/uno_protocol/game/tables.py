"""Tables, and what is kept of their finished matches."""

from typing import Annotated

from msgspec import Struct

from ..base.fields import doc, one_of
from .rules import Clock, Rules

LEVELS = ("easy", "normal", "hard")
USUAL_LEVEL = "normal"
Level = Annotated[str, one_of(LEVELS)]


class SeatInfo(Struct, frozen=True, omit_defaults=True):
    """Who sits in one seat."""

    name: Annotated[str, doc("Unique at the table.")]
    bot: Annotated[bool, doc("One of the server's own bots.")]
    ready: Annotated[bool, doc("Has agreed to this `revision`. Always true of a bot.")]
    connected: Annotated[bool, doc("Always true of a bot.")]
    away: Annotated[
        bool, doc("A bot plays for this person, who timed out twice in a row or stepped away.")
    ]
    level: Annotated[Level, doc("A bot's level.")] | None = None
    program: Annotated[bool, doc("A client that said in `hello` that it is a bot.")] = False
    partner: Annotated[str, doc("Whom they are paired with by `pick_partner`.")] | None = None


class TableInfo(Struct, frozen=True, omit_defaults=True):
    """A table, as everyone may see it."""

    id: Annotated[int, doc("Never used again on this server.")]
    name: Annotated[str, doc("For people.")]
    owner: Annotated[str, doc("The owner's name.")]
    status: Annotated[str, one_of(["open", "playing"]), doc("`playing` while a match is on.")]
    revision: Annotated[int, doc("Rises with each `configure`, and when a match ends.")]
    rules: Annotated[Rules, doc("In full.")]
    clock: Annotated[Clock, doc("In full.")]
    seats: Annotated[list[SeatInfo], doc("By seat. Outside a match, seats close up on leaving.")]
    max_seats: Annotated[int, doc("10, or fewer if the deck is too small for `hand_size`.")]
    spectators: Annotated[list[str], doc("Their names.")]
    summary: Annotated[list[str], doc("The rules and the clock in sentences, to show to people.")]
    paused: Annotated[bool, doc("The clocks stand still, and nobody has `moves`.")]
    takeover: Annotated[bool, doc("Someone who joins in a match may take a bot's seat.")]
    rules_name: (
        Annotated[str, doc("What to call the rules. `preset` only says where they began.")] | None
    ) = None


class MatchInfo(Struct, frozen=True, omit_defaults=True):
    """A finished match."""

    id: Annotated[int, doc("Later matches have higher ids.")]
    table: Annotated[str, doc("The table's name.")]
    ended: Annotated[int, doc("When, in milliseconds since 1970 (UTC).")]
    names: Annotated[list[str], doc("By seat, as they sat at the end.")]
    bots: Annotated[list[bool], doc("By seat.")]
    scores: Annotated[list[int], doc("By seat.")]
    winners: Annotated[list[int], doc("The winning seats; empty if the owner ended it.")]
    rounds: Annotated[int, doc("How many were dealt.")]
    rules: Annotated[Rules, doc("In full.")]
    rules_name: (
        Annotated[str, doc("What to call the rules. `preset` only says where they began.")] | None
    ) = None


class Standing(Struct, frozen=True):
    """One name's line of the leaderboard."""

    name: Annotated[str, doc("Taken on trust: there are no accounts.")]
    wins: Annotated[int, doc("Matches won, shared wins included.")]
    matches: Annotated[int, doc("Matches played to their end.")]

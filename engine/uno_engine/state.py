"""The state of a match: plain data, stored as it stands, so that a renaming needs a migration."""

from functools import cached_property

from msgspec import Struct

from uno_protocol.cards import Card, Color
from uno_protocol.custom import Step
from uno_protocol.events import Event
from uno_protocol.moves import Move
from uno_protocol.rules import Rules


class Evidence(Struct):
    """What a challenge will find, fixed when the Wild Draw Four is played."""

    hand: list[Card]
    guilty: bool


# The open decision is one of these. Its tag is the view's phase.


class Turn(Struct, tag="play"):
    seat: int
    owed: int = 0  # what drawing costs, where a card has raised it


class Drawn(Struct, tag="drawn"):
    seat: int
    card: Card


class OpeningColor(Struct, tag="color"):
    seat: int


class Respond(Struct, tag="respond"):
    seat: int
    owed: int
    evidence: Evidence | None = None


class Discards(Struct, tag="discard"):
    owed: list[int]


class Joke(Struct, tag="joke"):
    listening: list[int]
    laughed: list[int]


class RoundOver(Struct, tag="round_over"):
    points: list[int]


class MatchOver(Struct, tag="match_over"):
    points: list[int]
    winners: list[int]


Decision = Turn | Drawn | OpeningColor | Respond | Discards | Joke | RoundOver | MatchOver


class Secret(Struct, tag_field="kind"):
    """Something that happened, as one seat sees it and as everyone else does."""

    seat: int
    private: Event
    public: Event | None


News = list[Event | Secret]


class Match(Struct, dict=True):
    rules: Rules
    seed: bytes
    scores: list[int]
    turn: int
    decision: Decision
    round: int = 0
    dealer: int = 0
    shuffles: int = 0  # in this round
    hands: list[list[Card]] = []
    draw_pile: list[Card] = []  # drawn from the end
    discard_pile: list[Card] = []  # the top card is last
    color: Color | None = None
    covered_color: Color | None = None  # in force before the top card was played
    direction: int = 1
    player: int = 0  # whose turn it is, or whose card is taking effect
    chosen: int | None = None  # that card's target
    agenda: list[Step] = []  # that card's steps still to come
    skips: list[int] = []  # seats that will lose their next turn
    uncalled: dict[int, int] = {}  # seats that can be caught, and the turn that left them so
    shown: list[tuple[int, int]] = []  # a face-up hand, and whose turn will hide it
    finished: list[int] = []
    out_of_turn: list[int] = []  # seats already penalized for that in this turn
    news: News = []  # gathered during a move; empty between moves

    @cached_property
    def listed(self) -> dict[int, list[Move]]:
        """The legal moves worked out since the last change, by seat. They are not stored."""
        return {}


def ask(match: Match, decision: Decision) -> None:
    """Opens the next decision."""
    match.decision = decision
    match.turn += 1
    if match.out_of_turn:
        match.out_of_turn = []


def waiting(match: Match) -> list[int]:
    """The seats that must decide."""
    decision = match.decision
    if isinstance(decision, (Turn, Drawn, Respond, OpeningColor)):
        return [decision.seat]
    if isinstance(decision, Discards):
        return [seat for seat, owed in enumerate(decision.owed) if owed]
    return list(decision.listening) if isinstance(decision, Joke) else []


def in_round(match: Match) -> bool:
    return not isinstance(match.decision, (RoundOver, MatchOver))

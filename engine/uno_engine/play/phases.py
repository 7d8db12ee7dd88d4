"""An entry for each sort of decision: its moves in the classic game, and what they do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from uno_protocol.game.moves import Move

from ..core import state
from ..core.order import pass_turn
from ..core.state import Match
from ..decks.deck import fronts
from ..rules.book import Rulebook
from . import actions

Action = Callable[[Match, int, Move], None]

DRAW, PASS, ACCEPT, CHALLENGE, LAUGH = map(Move, ("draw", "pass", "accept", "challenge", "laugh"))
GIVING_WAY = (DRAW, PASS, ACCEPT)


@dataclass(frozen=True, slots=True)
class Phase:
    name: str  # the view's `phase`
    # For a seat that is waited for, given the decision.
    moves: Callable[[Rulebook, Match, int, Any], list[Move]] = lambda *_: []
    actions: Mapping[str, Action] = field(default_factory=dict)  # by kind, beside `_AT_ANY_TIME`
    # How play goes on if a penalty puts out a seat that is waited for.
    without: Callable[[Match, int], None] = lambda match, seat: pass_turn(match)
    continues_turn: bool = False  # a timeout that opens it also answers it


def _drawn(book: Rulebook, match: Match, seat: int, drawn: state.Drawn) -> list[Move]:
    return [*book.ways_to_play(match, drawn.card), PASS]


def _colors(book: Rulebook, match: Match, seat: int, _: state.Decision) -> list[Move]:
    return [Move("color", color=color) for color in book.deck.palettes[match.side]]


def _responses(book: Rulebook, match: Match, seat: int, pending: state.Respond) -> list[Move]:
    return [ACCEPT, CHALLENGE] if pending.evidence else [ACCEPT]


def _discards(book: Rulebook, match: Match, seat: int, discards: state.Discards) -> list[Move]:
    cards = dict.fromkeys(fronts(match.hands[seat]))
    return [Move("discard", card, left=discards.owed[seat]) for card in cards]


PHASES: dict[type[state.Decision], Phase] = {
    state.Turn: Phase("play", actions={"draw": actions.draw_on_turn}),  # `legal` lists its moves
    state.Drawn: Phase("drawn", _drawn, {"pass": actions.keep}, continues_turn=True),
    state.Again: Phase("again", lambda *_: [PASS], {"pass": actions.stop}, continues_turn=True),
    state.OpeningColor: Phase("color", _colors, {"color": actions.pick_opening_color}),
    state.ClosingColor: Phase(
        "color", _colors, {"color": actions.pick_closing_color}, continues_turn=True
    ),
    state.Roulette: Phase("color", _colors, {"color": actions.spin_roulette}),
    state.Respond: Phase(
        "respond", _responses, {"accept": actions.accept, "challenge": actions.challenge}
    ),
    state.Discards: Phase(
        "discard", _discards, {"discard": actions.discard_one}, actions.owe_discards
    ),
    state.Joke: Phase(
        "joke",
        lambda *_: [LAUGH, PASS],
        {"laugh": actions.answer_joke, "pass": actions.answer_joke},
        actions.stop_listening,
    ),
    state.RoundOver: Phase("round_over"),
    state.MatchOver: Phase("match_over"),
}

_AT_ANY_TIME: dict[str, Action] = {
    "play": actions.play,
    "uno": actions.call_uno,
    "catch": actions.catch,
}


def phase_of(match: Match) -> Phase:
    return PHASES[type(match.decision)]


def act(match: Match, seat: int, move: Move) -> None:
    """Makes a move that is known to be legal."""
    if match.uncalled and not move.is_call:
        _end_chance_to_catch(match)
    action = _AT_ANY_TIME.get(move.kind) or PHASES[type(match.decision)].actions[move.kind]
    action(match, seat, move)
    if move.uno and move.card and seat in match.uncalled:
        actions.call_uno(match, seat, move)


def _end_chance_to_catch(match: Match) -> None:
    """It ends with the next decision. Discards that share one don't end it."""
    match.uncalled = {seat: turn for seat, turn in match.uncalled.items() if turn == match.turn}

"""The rules that a table may switch. Each is one function that amends the classic rulebook."""

from collections.abc import Callable
from functools import lru_cache, partial

from msgspec.structs import replace

from uno_protocol.decks.extras import WILD_CUSTOM
from uno_protocol.game.cards import CARDS, Card, color_of, face_of
from uno_protocol.game.custom import Step, card_sentence
from uno_protocol.game.moves import Move
from uno_protocol.game.rules import Rules

from ..core.order import holders
from ..core.state import Match, Respond, Turn
from ..decks.classic import full_deck
from ..decks.effects import NAMED, PRINTED
from .rulebook import Rulebook, fits, is_bluff, plays

_LIKE = {top: frozenset(card for card in CARDS if face_of(card) == face_of(top)) for top in CARDS}


def _two_player_skip(book: Rulebook) -> None:
    book.set_steps("reverse", *PRINTED["reverse"], Step("next", "skip_if_two"))


def _no_bluffing(book: Rulebook) -> None:
    def without_bluffs(match: Match, seat: int, moves: list[Move]) -> list[Move]:
        return [m for m in moves if m.kind != "play" or not is_bluff(match, seat, m.card)]

    # With nothing to challenge, it works like a Draw Two, stacking or not.
    book.set_steps("draw4", Step("next", book.steps["red-draw2"][0].what, 4))
    book.playable = lambda *play: fits(*play) and not is_bluff(*play)
    book.amendments.append(without_bluffs)


def _stacking(book: Rulebook) -> None:
    def with_stacks(match: Match, seat: int, moves: list[Move]) -> list[Move]:
        if isinstance(match.decision, Respond) and match.decision.seat == seat:
            return plays(match.hands[seat], _LIKE[match.discard_pile[-1]]) + moves
        return moves

    book.set_steps("draw2", Step("next", "threaten", 2))
    book.amendments.append(with_stacks)


def _jump_in(book: Rulebook) -> None:
    def with_jumps(match: Match, seat: int, moves: list[Move]) -> list[Move]:
        top = match.discard_pile[-1]
        if isinstance(match.decision, Turn) and match.decision.seat != seat and color_of(top):
            return plays(match.hands[seat], [top])
        return moves

    book.amendments.append(with_jumps)


def _seven_zero(book: Rulebook) -> None:
    book.set_steps("7", Step("chosen", "swap"))
    book.set_steps("0", Step("everyone", "pass_hands"))


def _draw_until_playable(book: Rulebook) -> None:
    book.draws_until = book.playable


def _force_play(book: Rulebook) -> None:
    def without_declining(match: Match, seat: int, moves: list[Move]) -> list[Move]:
        if any(move.kind == "play" and not is_bluff(match, seat, move.card) for move in moves):
            return [move for move in moves if move.kind not in ("draw", "pass", "accept")]
        return moves

    book.amendments.append(without_declining)


def _with_targets(aimed: set[Card], match: Match, seat: int, moves: list[Move]) -> list[Move]:
    """A card with a step for a chosen player is listed once for each, unless it is the last."""
    if len(match.hands[seat]) == 1:
        return moves
    listed = []
    for move in moves:
        if move.kind == "play" and move.card in aimed:
            listed += [replace(move, target=t) for t in sorted(holders(match)) if t != seat]
        else:
            listed.append(move)
    return listed


# The key, the value that calls for a change, and the change. Later ones build on earlier ones.
_CHANGES: list[tuple[str, bool, Callable[[Rulebook], None]]] = [
    ("two_player_skip", True, _two_player_skip),
    ("seven_zero", True, _seven_zero),
    ("stacking", True, _stacking),
    ("jump_in", True, _jump_in),
    ("bluffing", False, _no_bluffing),
    ("draw_until_playable", True, _draw_until_playable),
    ("force_play", True, _force_play),
]


@lru_cache(maxsize=1024)
def rulebook(rules: Rules) -> Rulebook:
    book = Rulebook()
    for key, value, change in _CHANGES:
        if getattr(rules, key) == value:
            change(book)
    for card, written in zip(WILD_CUSTOM, rules.custom_cards, strict=False):
        book.steps[card] = NAMED[written.effect] if written.effect else written.steps
        book.sentences[card] = card_sentence(written)
    deck = full_deck(rules)
    if aimed := {card for card in deck if any(s.who == "chosen" for s in book.steps[card])}:
        book.amendments.append(partial(_with_targets, aimed))
    return book

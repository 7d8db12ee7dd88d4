"""The classic game's rulebook, in a form that a table's other rules can amend."""

from collections.abc import Callable, Container
from dataclasses import dataclass, field

from uno_protocol.game.cards import CARDS, COLORS, Card, color_of, face_of
from uno_protocol.game.custom import Step
from uno_protocol.game.moves import Move

from ..core.piles import CardTest
from ..core.state import Match
from ..decks.classic import FITS, WILD_DRAW4, holds_color
from ..decks.effects import PRINTED, PRINTED_LAST

Steps = dict[Card, tuple[Step, ...]]
Amendment = Callable[[Match, int, list[Move]], list[Move]]

_PLAYS = {
    card: [Move("play", card, color) for color in ([None] if color_of(card) else list(COLORS))]
    for card in CARDS
}


def _by_card(by_face: dict[str, tuple[Step, ...]]) -> Steps:
    return {card: by_face.get(face_of(card), ()) for card in CARDS}


def fits(match: Match, seat: int, card: Card) -> bool:
    return card in FITS[match.discard_pile[-1]][match.color]


def is_bluff(match: Match, seat: int, card: Card | None) -> bool:
    return card == WILD_DRAW4 and holds_color(match.hands[seat], match.color)


@dataclass
class Rulebook:
    steps: Steps = field(default_factory=lambda: _by_card(PRINTED))
    last_steps: Steps = field(default_factory=lambda: _by_card(PRINTED_LAST))
    sentences: dict[Card, str] = field(default_factory=dict)  # read out when a card is played
    amendments: list[Amendment] = field(default_factory=list)  # each changes a seat's moves
    playable: CardTest = fits
    draws_until: CardTest | None = None  # on a turn; None for one card

    def set_steps(self, face: str, *steps: Step) -> None:
        self.steps |= {card: steps for card in CARDS if face_of(card) == face}


def plays(hand: list[Card], allowed: Container[Card]) -> list[Move]:
    """Every way to play one of the allowed cards from this hand, in the hand's order."""
    moves: list[Move] = []
    for card in hand:
        if card in allowed and _PLAYS[card][0] not in moves:
            moves += _PLAYS[card]
    if moves and moves[0].card == WILD_DRAW4:  # the first move must not be a needless bluff
        return moves[len(COLORS) :] + moves[: len(COLORS)]
    return moves

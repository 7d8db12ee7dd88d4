"""The fixed index of actions: a number for every move that a table's rules can list."""

from msgspec.structs import replace

from uno_protocol import Move, Rules
from uno_protocol.game.combining import faces_of
from uno_protocol.game.moves import MOVE_KINDS

from ..rules import rulebook

_WITH_DETAILS = ("play", "color", "discard", "catch")


def all_actions(rules: Rules, seats: int) -> tuple[Move | None, ...]:
    """A target is counted from the mover's seat, and None lets a catch or a jump-in go by.

    Trained policies rely on this order, so a new kind of move must come last.
    """
    book, cards, others = rulebook(rules), faces_of(rules), range(1, seats)
    plays = [move for card in cards for move in book.kinds[card].plays]
    return (
        *plays,
        *(replace(m, target=other) for m in plays if m.card in book.aimed for other in others),
        *(Move("color", color=color) for color in book.deck.printing.colors),
        *(Move("discard", card) for card in cards),
        *(Move("catch", target=other) for other in others),
        None,
        *(Move(kind) for kind in MOVE_KINDS if kind not in (*_WITH_DETAILS, "uno")),
    )


def as_action(move: Move, seat: int, seats: int) -> Move:
    """A seat's legal move, as it stands in the index."""
    if move.target is not None:
        return replace(move, target=(move.target - seat) % seats)
    return move if move.left is None else replace(move, left=None)

"""Cards coming into a hand, and leaving it."""

from collections.abc import Callable

from uno_protocol.events import Discarded, Drew
from uno_protocol.game.cards import Card, color_of

from ..core.piles import put_under, reshuffle
from ..core.state import Match, Respond, Secret
from ..decks.deck import Piece, front, fronts
from ..rules import rulebook
from ..rules.book import Rulebook

CardTest = Callable[[Card], bool]


def draw(
    match: Match,
    seat: int,
    count: int,
    forced: bool = True,
    until: CardTest | None = None,
    face_up: bool = False,
) -> list[Card]:
    """Draws so many cards, and then more `until` one passes, as far as the piles and the hand's
    limit allow. A rule may then put the seat out, so `settle` must come before the next turn."""
    book, hand = rulebook(match.rules), match.hands[seat]
    if not hand:
        return []  # nothing touches someone who is out
    cards: list[Card] = []
    while len(hand) < book.hand_limit and (match.draw_pile or reshuffle(match)):
        hand.append(piece := match.draw_pile.pop())
        cards.append(card := front(piece) if book.backs else piece)
        if len(cards) >= count and (until is None or until(card)):
            break
    if cards and seat in match.uncalled:
        del match.uncalled[seat]
    drew = Drew(seat, len(cards), cards, forced, face_up)
    match.news.append(drew if face_up else Secret(seat, drew, Drew(seat, drew.count, None, forced)))
    for hook in book.after_draw:
        hook(match, seat)
    return cards


def draw_to_color(match: Match, seat: int, face_up: bool = False) -> None:
    draw(match, seat, 1, until=lambda card: color_of(card) == match.color, face_up=face_up)


def take(match: Match, seat: int, pending: Respond, more: int = 0) -> None:
    """Draws what is pending, and so many more."""
    if pending.to_color:
        draw_to_color(match, seat)
    if count := pending.owed + more:
        draw(match, seat, count)


def give_up(book: Rulebook, match: Match, seat: int, card: Card) -> Piece:
    """Takes a card out of a hand: of two alike, the one held longer. Whoever that leaves with one
    card owes a call, if being caught costs anything."""
    hand = match.hands[seat]
    piece = hand[fronts(hand).index(card)] if book.backs else card
    hand.remove(piece)
    if len(hand) == 1 and book.penalties["caught"]:
        match.uncalled[seat] = match.turn
    elif not hand:
        match.uncalled.pop(seat, None)
    return piece


def discard(match: Match, seat: int, cards: list[Card]) -> None:
    book = rulebook(match.rules)
    put_under(match, [give_up(book, match, seat, card) for card in cards])
    match.news.append(Discarded(seat, cards))


def replace_hands(match: Match, hands: dict[int, list[Piece]]) -> None:
    """A hand that is received needs no call."""
    for seat, hand in hands.items():
        match.hands[seat] = hand
        match.uncalled.pop(seat, None)

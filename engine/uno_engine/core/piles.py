"""Moving cards between the piles and the hands."""

from collections.abc import Callable

from uno_protocol.events import Discarded, Drew, Reshuffled
from uno_protocol.game.cards import Card

from ..decks.classic import shuffle
from .state import Match, Secret

CardTest = Callable[[Match, int, Card], bool]  # of a card that a seat has drawn


def shuffle_draw_pile(match: Match) -> None:
    """Into a new list: within one list, a draw pile only ever shrinks."""
    match.draw_pile = list(match.draw_pile)
    # Counting within the round makes each deal depend on the seed alone, not on earlier play.
    shuffle(match.draw_pile, match.seed, f"round {match.round} shuffle {match.shuffles}")
    match.shuffles += 1


def draw(
    match: Match, seat: int, count: int, *, until: CardTest | None = None, forced: bool = True
) -> list[Card]:
    """Draws so many cards, and then more `until` one passes, or until both piles are used up."""
    cards: list[Card] = []
    while match.draw_pile or _reshuffle(match):
        cards.append(match.draw_pile.pop())
        if len(cards) >= count and (until is None or until(match, seat, cards[-1])):
            break
    match.hands[seat] += cards
    if cards and seat in match.uncalled:
        del match.uncalled[seat]
    drawn = len(cards)
    match.news.append(
        Secret(seat, Drew(seat, drawn, cards, forced), Drew(seat, drawn, None, forced))
    )
    return cards


def _reshuffle(match: Match) -> bool:
    if len(match.discard_pile) < 2:
        return False
    match.draw_pile, match.discard_pile = sorted(match.discard_pile[:-1]), match.discard_pile[-1:]
    shuffle_draw_pile(match)
    match.news.append(Reshuffled())
    return True


def give_up(match: Match, seat: int, card: Card) -> None:
    """Takes a card out of a hand. Whoever that leaves with one card owes a call."""
    hand = match.hands[seat]
    hand.remove(card)
    if len(hand) == 1:
        match.uncalled[seat] = match.turn
    elif not hand:
        match.uncalled.pop(seat, None)


def discard(match: Match, seat: int, cards: list[Card]) -> None:
    for card in cards:
        give_up(match, seat, card)
    match.discard_pile[-1:-1] = cards
    match.news.append(Discarded(seat, cards))

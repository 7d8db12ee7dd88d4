"""Starting a round: the dealer, the deal, and the opening card."""

from itertools import count

from uno_protocol.events import DrewForDealer, RoundStarted, TurnedUp
from uno_protocol.game.cards import color_of, face_of

from ..core.order import next_seat
from ..core.piles import shuffle_draw_pile
from ..core.state import Match, OpeningColor, ask
from ..decks.classic import WILD_DRAW4, full_deck, shuffle
from ..decks.effects import PRINTED
from .effects import resolve


def draw_for_dealer(match: Match) -> int:
    seats = range(len(match.scores))
    drawing = list(seats)
    attempts = count()
    while len(drawing) > 1:
        deck = full_deck(match.rules)
        shuffle(deck, match.seed, f"dealer {next(attempts)}")
        faces = {seat: face_of(deck.pop()) for seat in drawing}
        numbers = {seat: int(face) if face.isdigit() else 0 for seat, face in faces.items()}
        match.news.append(DrewForDealer([numbers.get(seat) for seat in seats]))
        drawing = [seat for seat in drawing if numbers[seat] == max(numbers.values())]
    return drawing[0]


def deal(match: Match, dealer: int) -> None:
    match.round += 1
    match.dealer = dealer
    match.shuffles = 0
    match.direction = 1
    match.agenda, match.skips, match.shown, match.finished = [], [], [], []
    match.draw_pile = full_deck(match.rules)
    shuffle_draw_pile(match)
    size = match.rules.hand_size
    match.hands = [[match.draw_pile.pop() for _ in range(size)] for _ in match.scores]
    match.news.append(RoundStarted(match.round, dealer))
    turn_up(match)


def turn_up(match: Match) -> None:
    """The opening card acts as if the dealer had played it, but no house rule applies to it."""
    while match.draw_pile[-1] == WILD_DRAW4:
        shuffle_draw_pile(match)
    card = match.draw_pile.pop()
    match.discard_pile = [card]
    match.color = color_of(card)
    match.news.append(TurnedUp(card))
    left = next_seat(match, match.dealer)
    if match.color is None:
        match.player = left
        ask(match, OpeningColor(left))
        return
    # A Reverse counts as the first player's instead, which sends the turn back to the dealer.
    match.player = left if face_of(card) == "reverse" else match.dealer
    match.agenda = list(PRINTED.get(face_of(card), ()))
    resolve(match)

"""Starting a round: the dealer, the deal, and the opening card."""

from itertools import count

from uno_protocol.events import DrewForDealer, LastRound, RoundStarted, TurnedUp

from ..core.order import next_seat
from ..core.piles import mix
from ..core.shuffle import shuffle
from ..core.state import Match, OpeningColor, ask, is_last_round
from ..decks.deck import Piece
from ..rules import rulebook
from .steps import resolve


def all_pieces(match: Match) -> list[Piece]:
    book = rulebook(match.rules)
    return book.deck.pair(book.cards, match.seed) if book.deck.pair else list(book.cards)


def draw_for_dealer(match: Match) -> int:
    kinds, seats = rulebook(match.rules).kinds, range(len(match.scores))
    drawing = list(seats)
    attempts = count()
    while len(drawing) > 1:
        pieces = all_pieces(match)
        shuffle(pieces, match.seed, f"dealer {next(attempts)}")
        numbers = {seat: kinds[pieces.pop()].number or 0 for seat in drawing}
        match.news.append(DrewForDealer([numbers.get(seat) for seat in seats]))
        drawing = [seat for seat in drawing if numbers[seat] == max(numbers.values())]
    return drawing[0]


def next_dealer(match: Match) -> int:
    """The first on the dealer's left who is still in the match."""
    seats = len(match.scores)
    round_the_table = ((match.dealer + step) % seats for step in count(1))
    return next(seat for seat in round_the_table if seat not in match.eliminated)


def deal(match: Match, dealer: int) -> None:
    """There is a seat for each score."""
    match.round += 1
    match.dealer = dealer
    match.shuffles = 0
    match.direction = 1
    match.agenda, match.skips, match.shown, match.finished, match.knocked_out = [], [], [], [], []
    match.draw_pile = all_pieces(match)
    mix(match, match.draw_pile)
    seats, size = range(len(match.scores)), match.rules.hand_size
    match.hands = [[] if seat in match.eliminated else _cut(match, size) for seat in seats]
    match.news.append(RoundStarted(match.round, dealer))
    if is_last_round(match):
        match.news.append(LastRound())
    turn_up(match)


def _cut(match: Match, size: int) -> list[Piece]:
    """So many cards off the draw pile, the top one first."""
    hand, match.draw_pile[-size:] = match.draw_pile[-size:], []
    return hand[::-1]


def turn_up(match: Match) -> None:
    """The opening card acts as if the dealer had played it, but no house rule applies to it."""
    kinds = rulebook(match.rules).kinds
    while (opening := kinds[match.draw_pile[-1]].effect.opening) is None:
        mix(match, match.draw_pile)
    match.discard_pile = [match.draw_pile.pop()]
    kind = kinds[match.discard_pile[-1]]
    match.color = kind.color
    match.news.append(TurnedUp(kind.card))
    if kind.color is None:
        match.player = next_seat(match, match.dealer)
        ask(match, OpeningColor(match.player))
    else:
        match.player, match.agenda = match.dealer, list(opening)
        resolve(match)

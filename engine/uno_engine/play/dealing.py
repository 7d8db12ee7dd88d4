"""Starting a round: the dealer, the deal, and the opening card."""

from itertools import chain, count

from uno_protocol.events import DrewForDealer, LastRound, RoundStarted, TurnedUp

from ..core.piles import mix
from ..core.shuffle import shuffle
from ..core.state import Match, is_last_round
from ..decks.deck import Piece
from ..rules import rulebook
from .steps import resolve


def all_pieces(match: Match) -> list[Piece]:
    """As a round starts with them. Two faces stay paired for the whole match."""
    book = rulebook(match.rules)
    if not book.backs:
        return list(book.cards)
    backs = list(book.backs)
    shuffle(backs, match.seed, "backs")
    return [f"{card}/{back}" for card, back in zip(book.cards, backs, strict=True)]


def draw_for_dealer(match: Match) -> int:
    kinds, seats = rulebook(match.rules).kinds, range(len(match.scores))
    drawing = list(seats)
    attempts = count()
    while len(drawing) > 1:
        pieces = all_pieces(match)
        shuffle(pieces, match.seed, f"dealer {next(attempts)}", top=len(drawing))
        numbers = {seat: kinds[pieces.pop()].number or 0 for seat in drawing}
        match.news.append(DrewForDealer([numbers.get(seat) for seat in seats]))
        highest = max(numbers.values())
        drawing = [seat for seat in drawing if numbers[seat] == highest]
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
    match.direction, match.side = 1, 0
    match.agenda, match.skips, match.shown, match.finished, match.knocked_out = [], [], [], [], []
    _deal_hands(match)
    match.news.append(RoundStarted(match.round, dealer))
    if is_last_round(match):
        match.news.append(LastRound())
    turn_up(match)


def stage(match: Match, top: Piece, hands: list[list[Piece]], draws: list[Piece]) -> None:
    """A first round with chosen cards. Raises ValueError for one that the deck lacks."""
    rest = all_pieces(match)
    for piece in chain([top], *hands, draws):
        rest.remove(piece)
    mix(match, rest)
    match.round, match.dealer = 1, len(hands) - 1
    match.hands, match.draw_pile = [list(hand) for hand in hands], [*rest, *draws[::-1], top]
    match.news.append(RoundStarted(match.round, match.dealer))
    turn_up(match)


def _deal_hands(match: Match) -> None:
    """And deals them again, in the rare case that no card is left to open the round with."""
    match.draw_pile = all_pieces(match)
    mix(match, match.draw_pile)
    seats, size = range(len(match.scores)), match.rules.hand_size
    match.hands = [[] if seat in match.eliminated else _cut(match, size) for seat in seats]
    kinds = rulebook(match.rules).kinds
    if all(kinds[piece].opening is None for piece in match.draw_pile):
        _deal_hands(match)


def _cut(match: Match, size: int) -> list[Piece]:
    """So many cards off the draw pile, the top one first."""
    hand, match.draw_pile[-size:] = match.draw_pile[-size:], []
    return hand[::-1]


def turn_up(match: Match) -> None:
    """The opening card acts as if the dealer had played it, but no house rule applies to it."""
    kinds = rulebook(match.rules).kinds
    while (opening := kinds[match.draw_pile[-1]].opening) is None:
        mix(match, match.draw_pile)
    match.discard_pile = [match.draw_pile.pop()]
    kind = kinds[match.discard_pile[-1]]
    match.color = kind.color
    match.news.append(TurnedUp(kind.card))
    match.player, match.agenda = match.dealer, list(opening)
    resolve(match)

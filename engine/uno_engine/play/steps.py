"""What cards do. Every card's effect is a list of steps, and each kind of step is one function."""

from collections.abc import Callable

from uno_protocol.events import (
    Deflected,
    Flipped,
    HandOpened,
    HandsShuffled,
    Reversed,
    Rotated,
    Swapped,
)
from uno_protocol.game.cards import color_of

from ..core.order import hide_hands, holders, lose_turn, next_seat, pass_turn
from ..core.piles import mix
from ..core.state import ClosingColor, Discards, Evidence, Joke, Match, Respond, Roulette, Turn, ask
from ..decks.deck import fronts, turned_over
from ..rules import rulebook
from .endings import end_turn, settle
from .hands import discard, draw, draw_to_color, replace_hands, take


def resolve(match: Match) -> None:
    """Works through the agenda until a step opens a decision. After the last, the turn passes."""
    turn = match.turn
    while match.agenda:
        step = match.agenda.pop(0)
        if seats := _WHO[step.who](match):
            STEPS[step.what](match, seats, step.n)
        if match.turn != turn:
            return
    end_turn(match)


# Only seats that hold cards are named: no card touches someone who is out. The `table` is
# for a step that touches no hand, and so works after the player's last card too.
_WHO: dict[str, Callable[[Match], list[int]]] = {
    "table": lambda match: [match.player],
    "player": lambda match: [match.player] if match.hands[match.player] else [],
    "next": lambda match: [next_seat(match, match.player)],
    "chosen": lambda match: [seat for seat in holders(match) if seat == match.chosen],
    "others": lambda match: [seat for seat in holders(match) if seat != match.player],
    "everyone": holders,
}


def _draw(match: Match, seats: list[int], n: int) -> None:
    for seat in seats:
        draw(match, seat, n)
        if settle(match):
            return


def _draw_to_color(match: Match, seats: list[int], n: int) -> None:
    for seat in seats:
        draw_to_color(match, seat)
        if settle(match):
            return


def go_to(match: Match, seats: list[int], n: int) -> None:
    owed = [0] * len(match.hands)
    for seat in seats:
        surplus = len(match.hands[seat]) - n
        if surplus < 0:
            draw(match, seat, -surplus)
        owed[seat] = max(surplus, 0)
    if any(owed):
        ask(match, Discards(owed))


def _skip(match: Match, seats: list[int], n: int) -> None:
    for seat in seats:
        lose_turn(match, seat)


def _skip_if_two(match: Match, seats: list[int], n: int) -> None:
    if sum(map(bool, match.hands)) == 2 and match.hands[match.player]:
        _skip(match, seats, n)


def _rebound_if_two(match: Match, seats: list[int], n: int) -> None:
    """Between two, play goes on from the other seat, so that the card's own player is next."""
    if sum(map(bool, match.hands)) == 2 and match.hands[match.player]:
        match.player = seats[0]


def _discard_color(match: Match, seats: list[int], n: int) -> None:
    if cards := [card for card in fronts(match.hands[seats[0]]) if color_of(card) == match.color]:
        discard(match, seats[0], cards)


def _discard_wilds(match: Match, seats: list[int], n: int) -> None:
    for seat in seats:
        if wilds := [card for card in fronts(match.hands[seat]) if not color_of(card)]:
            discard(match, seat, wilds)
    settle(match)


def _show_hand(match: Match, seats: list[int], n: int) -> None:
    for seat in seats:
        match.news.append(HandOpened(seat, fronts(match.hands[seat])))
        if match.hands[match.player]:
            match.shown.append((seat, match.player))


def _reverse(match: Match, seats: list[int], n: int) -> None:
    match.direction = -match.direction
    match.news.append(Reversed(match.direction))


def _flip(match: Match, seats: list[int], n: int) -> None:
    """Each pile turns over as one stack, so its bottom card comes to the top."""
    book = rulebook(match.rules)
    match.hands = [turned_over(hand) for hand in match.hands]
    match.draw_pile = turned_over(reversed(match.draw_pile))
    match.discard_pile = turned_over(reversed(match.discard_pile))
    match.side, match.color = 1 - match.side, book.top(match).color
    match.news.append(Flipped(book.deck.sides[match.side], book.top(match).card))


def _pick_if_wild(match: Match, seats: list[int], n: int) -> None:
    if match.color is None:
        ask(match, ClosingColor(seats[0]))


def _go_again(match: Match, seats: list[int], n: int) -> None:
    hide_hands(match, match.player)
    ask(match, Turn(match.player))


def _hit(match: Match, seats: list[int], n: int) -> None:
    """Draw and lose the turn, with no say."""
    draw(match, seats[0], n)
    lose_turn(match, seats[0])


def _threaten(match: Match, seats: list[int], n: int) -> None:
    """A draw card: its number is added to any pending draw that it was played on."""
    owed = n + match.decision.owed if type(match.decision) is Respond else n
    top = rulebook(match.rules).top(match)
    _demand(match, Respond(seats[0], owed, top.card, _evidence(match)))


def _threaten_to_color(match: Match, seats: list[int], n: int) -> None:
    top = rulebook(match.rules).top(match)
    _demand(match, Respond(seats[0], 0, top.card, _evidence(match), to_color=True))


def _evidence(match: Match) -> Evidence | None:
    """For the card just played, if it can be challenged."""
    book, hand = rulebook(match.rules), match.hands[match.player]
    if book.top(match).bluffable and book.bluffs_can_be_challenged:
        return Evidence(book.fronts(hand), guilty=book.holds(hand, match.covered_color))
    return None


def _deflect(match: Match, seats: list[int], n: int) -> None:
    pending = match.decision
    assert isinstance(pending, Respond)
    match.news.append(Deflected(match.player, seats[0], pending.owed))
    _demand(match, Respond(seats[0], pending.owed, pending.source))


def _demand(match: Match, pending: Respond) -> None:
    """Asks for an answer if the rules know of one, and the card was not its player's last."""
    could_answer = pending.evidence or (
        pending.owed and rulebook(match.rules).draws_can_be_answered
    )
    if could_answer and match.hands[match.player]:
        ask(match, pending)
    else:
        take(match, pending.seat, pending)
        lose_turn(match, pending.seat)


def _swap(match: Match, seats: list[int], n: int) -> None:
    player, other, hands = match.player, seats[0], match.hands
    if hands[player]:
        replace_hands(match, {player: hands[other], other: hands[player]})
        match.news.append(Swapped(player, other))


def _pass_hands(match: Match, seats: list[int], n: int) -> None:
    replace_hands(match, {next_seat(match, seat): match.hands[seat] for seat in seats})
    match.news.append(Rotated(match.direction))


def _shuffle_hands(match: Match, seats: list[int], n: int) -> None:
    pieces = [piece for seat in seats for piece in match.hands[seat]]
    mix(match, pieces)
    from_next = [*seats[1:], seats[0]]
    replace_hands(match, {seat: pieces[at :: len(seats)] for at, seat in enumerate(from_next)})
    match.news.append(HandsShuffled())


STEPS: dict[str, Callable[[Match, list[int], int], None]] = {
    # Those that players may write.
    "draw": _draw,
    "go_to": go_to,
    "skip": _skip,
    "draw_to_color": _draw_to_color,
    "discard_wilds": _discard_wilds,
    "show_hand": _show_hand,
    "reverse": _reverse,
    "go_again": _go_again,
    "swap": _swap,
    "pass_hands": _pass_hands,
    # Those that only printed cards, named effects and house rules use.
    "skip_if_two": _skip_if_two,
    "hit": _hit,
    "threaten": _threaten,
    "threaten_to_color": _threaten_to_color,
    "rebound_if_two": _rebound_if_two,
    "discard_color": _discard_color,
    "roulette": lambda match, seats, n: ask(match, Roulette(seats[0])),
    "flip": _flip,
    "pick_if_wild": _pick_if_wild,
    "deflect": _deflect,
    "shuffle_hands": _shuffle_hands,
    "play_or_draw": lambda match, seats, n: pass_turn(match, owed=n),
    "joke": lambda match, seats, n: ask(match, Joke(sorted(seats), [])),
}

"""What cards do. Every card's effect is a list of steps, and each kind of step is one function."""

from collections.abc import Callable

from uno_protocol.events import HandOpened, Reversed, Rotated, Swapped
from uno_protocol.game.cards import color_of

from ..core.order import hide_hands, holders, lose_turn, next_seat, pass_turn
from ..core.piles import discard, draw
from ..core.state import Discards, Evidence, Joke, Match, Respond, Turn, ask
from ..decks.classic import holds_color
from .endings import settle


def resolve(match: Match) -> None:
    """Works through the agenda until a step opens a decision. After the last, the turn passes."""
    turn = match.turn
    while match.agenda:
        step = match.agenda.pop(0)
        _STEPS[step.what](match, _WHO[step.who](match), step.n)
        if match.turn != turn:
            return
    if not settle(match):
        pass_turn(match)


# Only seats that hold cards are named: no card touches someone who has gone out.
_WHO: dict[str, Callable[[Match], list[int]]] = {
    "player": lambda match: [match.player] if match.hands[match.player] else [],
    "next": lambda match: [next_seat(match, match.player)],
    "chosen": lambda match: [seat for seat in holders(match) if seat == match.chosen],
    "others": lambda match: [seat for seat in holders(match) if seat != match.player],
    "everyone": holders,
}


def _draw(match: Match, seats: list[int], n: int) -> None:
    for seat in seats:
        draw(match, seat, n)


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


def _draw_to_color(match: Match, seats: list[int], n: int) -> None:
    for seat in seats:
        draw(match, seat, 1, until=lambda match, seat, card: color_of(card) == match.color)


def _discard_wilds(match: Match, seats: list[int], n: int) -> None:
    for seat in seats:
        if wilds := [card for card in match.hands[seat] if not color_of(card)]:
            discard(match, seat, wilds)
    settle(match)


def _show_hand(match: Match, seats: list[int], n: int) -> None:
    for seat in seats:
        match.news.append(HandOpened(seat, list(match.hands[seat])))
        if match.hands[match.player]:
            match.shown.append((seat, match.player))


def _reverse(match: Match, seats: list[int], n: int) -> None:
    match.direction = -match.direction
    match.news.append(Reversed(match.direction))


def _skip_if_two(match: Match, seats: list[int], n: int) -> None:
    if len(match.hands) - len(match.finished) == 2:
        _skip(match, seats, n)


def _total(match: Match, n: int) -> int:
    """A draw card's number, plus any pending draw that it was stacked on."""
    return n + match.decision.owed if isinstance(match.decision, Respond) else n


def _hit(match: Match, seats: list[int], n: int) -> None:
    draw(match, seats[0], _total(match, n))
    lose_turn(match, seats[0])


def _threaten(match: Match, seats: list[int], n: int) -> None:
    ask(match, Respond(seats[0], _total(match, n)))


def _dare(match: Match, seats: list[int], n: int) -> None:
    hand = match.hands[match.player]
    evidence = Evidence(list(hand), guilty=holds_color(hand, match.covered_color))
    ask(match, Respond(seats[0], _total(match, n), evidence))


def _pass_hands(match: Match, seats: list[int]) -> None:
    """Each of these seats gives its hand to the one after it. A hand received needs no call."""
    hands = [match.hands[seat] for seat in seats]
    for seat, hand in zip([*seats[1:], seats[0]], hands, strict=True):
        match.hands[seat] = hand
        match.uncalled.pop(seat, None)


def _swap(match: Match, seats: list[int], n: int) -> None:
    _pass_hands(match, [match.player, seats[0]])
    match.news.append(Swapped(match.player, seats[0]))


def _rotate(match: Match, seats: list[int], n: int) -> None:
    _pass_hands(match, seats)
    match.news.append(Rotated(match.direction))


def _go_again(match: Match, seats: list[int], n: int) -> None:
    hide_hands(match, match.player)
    ask(match, Turn(match.player))


_STEPS: dict[str, Callable[[Match, list[int], int], None]] = {
    # Those that players may write.
    "draw": _draw,
    "go_to": go_to,
    "skip": _skip,
    "draw_to_color": _draw_to_color,
    "discard_wilds": _discard_wilds,
    "show_hand": _show_hand,
    # Those that only printed cards, named effects and house rules use.
    "reverse": _reverse,
    "skip_if_two": _skip_if_two,
    "hit": _hit,  # draw and lose the turn, with no say
    "threaten": _threaten,  # the same, but it can be stacked on
    "dare": _dare,  # the same, but it can be challenged too
    "swap": _swap,
    "pass_hands": _rotate,
    "go_again": _go_again,
    "play_or_draw": lambda match, seats, n: pass_turn(match, owed=n),
    "joke": lambda match, seats, n: ask(match, Joke(sorted(seats), [])),
}

"""What each kind of move does, once it is known to be legal."""

from collections.abc import Callable

from uno_protocol import events
from uno_protocol.game.cards import color_of
from uno_protocol.game.moves import Move

from ..core.order import hide_hands, lose_turn, pass_turn
from ..core.piles import discard, draw, give_up
from ..core.state import Discards, Drawn, Joke, Match, Respond, Secret, Turn, ask
from ..rules.house import rulebook
from .effects import go_to, resolve

_CAUGHT = 2
_WRONG_CHALLENGE = 2
_FLAT_JOKE = 4


def _play(match: Match, seat: int, move: Move) -> None:
    card = move.card
    assert card is not None
    book, jumped_in = rulebook(match.rules), False
    if seat != match.player:
        jumped_in, match.player = isinstance(match.decision, Turn), seat
        hide_hands(match, seat)
    give_up(match, seat, card)
    match.discard_pile.append(card)
    match.covered_color = match.color
    match.color = move.color or color_of(card)
    if match.hands[seat]:
        steps, rule = book.steps[card], book.sentences.get(card)
    else:
        steps, rule = book.last_steps[card], None
    match.news.append(events.Played(seat, card, move.color, move.target, jumped_in, rule))
    if steps or not match.hands[seat]:
        match.agenda, match.chosen = list(steps), move.target
        resolve(match)
    else:
        pass_turn(match)


def _draw(match: Match, seat: int, move: Move) -> None:
    assert isinstance(match.decision, Turn)
    book, owed = rulebook(match.rules), match.decision.owed
    until = None if owed else book.draws_until
    cards = draw(match, seat, owed or 1, until=until, forced=False)
    if cards and not owed and book.playable(match, seat, cards[-1]):
        ask(match, Drawn(seat, cards[-1]))
    else:
        pass_turn(match)


def _pass(match: Match, seat: int, move: Move) -> None:
    if isinstance(match.decision, Joke):
        _answer_joke(match, seat, move)
    else:
        match.news.append(events.Passed(seat))
        pass_turn(match)


def _color(match: Match, seat: int, move: Move) -> None:
    assert move.color is not None
    match.color = move.color
    match.news.append(events.ColorPicked(seat, move.color))
    ask(match, Turn(seat))


def _accept(match: Match, seat: int, move: Move) -> None:
    assert isinstance(match.decision, Respond)
    draw(match, seat, match.decision.owed)
    lose_turn(match, seat)
    pass_turn(match)


def _challenge(match: Match, seat: int, move: Move) -> None:
    decision, accused = match.decision, match.player
    assert isinstance(decision, Respond) and decision.evidence
    match.news.append(Secret(seat, events.HandShown(accused, decision.evidence.hand), None))
    match.news.append(events.Challenged(seat, accused, decision.evidence.guilty))
    if decision.evidence.guilty:
        draw(match, accused, decision.owed)
    else:
        draw(match, seat, decision.owed + _WRONG_CHALLENGE)
        lose_turn(match, seat)
    pass_turn(match)


def _discard(match: Match, seat: int, move: Move) -> None:
    assert isinstance(match.decision, Discards) and move.card is not None
    discard(match, seat, [move.card])
    match.decision.owed[seat] -= 1
    if not any(match.decision.owed):
        resolve(match)


def _answer_joke(match: Match, seat: int, move: Move) -> None:
    joke = match.decision
    assert isinstance(joke, Joke)
    joke.listening.remove(seat)
    match.news.append(events.JokeAnswered(seat, laughed=move.kind == "laugh"))
    if move.kind == "laugh":
        joke.laughed.append(seat)
    if joke.listening:
        return
    if joke.laughed:
        go_to(match, joke.laughed, 1)
    else:
        draw(match, match.player, _FLAT_JOKE)
    if match.decision is joke:
        resolve(match)


def _uno(match: Match, seat: int, move: Move) -> None:
    del match.uncalled[seat]
    match.news.append(events.UnoCalled(seat))


def _catch(match: Match, seat: int, move: Move) -> None:
    assert move.target is not None
    del match.uncalled[move.target]
    match.news.append(events.Caught(seat, move.target))
    draw(match, move.target, _CAUGHT)


_ACTIONS: dict[str, Callable[[Match, int, Move], None]] = {
    "play": _play,
    "draw": _draw,
    "pass": _pass,
    "color": _color,
    "accept": _accept,
    "challenge": _challenge,
    "discard": _discard,
    "laugh": _answer_joke,
    "uno": _uno,
    "catch": _catch,
}


def _end_chance_to_catch(match: Match) -> None:
    """It ends with the next decision. Discards that share one don't end it."""
    match.uncalled = {seat: turn for seat, turn in match.uncalled.items() if turn == match.turn}


def act(match: Match, seat: int, move: Move) -> None:
    if match.uncalled and not move.is_call:
        _end_chance_to_catch(match)
    _ACTIONS[move.kind](match, seat, move)
    if move.uno and move.card and seat in match.uncalled:
        _uno(match, seat, move)

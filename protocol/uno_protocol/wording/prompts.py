"""What a receiver can do now, or waits for: two entries for each phase."""

from collections.abc import Callable
from typing import NamedTuple

from ..base.text import counted, listed
from ..game.effective_rules import faces_of
from ..game.view import View
from .cards import cannot_be_last
from .events import outcome
from .voice import Voice


class Prompt(NamedTuple):
    asks: Callable[[Voice, View], str]  # a seat that must decide
    awaited: str  # ends "Waiting for Bo", for everyone else


def _turn(voice: Voice, view: View) -> str:
    if any(move.card for move in view.moves):
        owed = view.pending_draw
        return f"Your turn: play a card, or draw {owed}." if owed else "Your turn."
    card, faces = view.hand[0], faces_of(voice.rules)
    if len(view.hand) == 1 and card in faces and cannot_be_last(voice.rules, card, faces[card]):
        return f"Your turn. You can't go out on {voice.card(card)}."
    return "Your turn. Nothing fits."


def _drawn(voice: Voice, view: View) -> str:
    may_keep = any(move.kind == "pass" for move in view.moves)
    ending = "Play it?" if may_keep else "You must play it."
    return f"You drew {voice.card(view.drawn or '')}. {ending}"


def _respond(voice: Voice, view: View) -> str:
    card = voice.card(view.top)
    hit = f"You are hit by {'an' if card[0] in 'aeiou' else 'a'} {card}"
    if view.draws_to_color:
        return f"{hit}, and must draw until {view.color} comes."
    hit += f", for {counted(view.pending_draw, 'card')}."
    return hit + " You can pass them on." * any(move.card for move in view.moves)


def _color(voice: Voice, view: View) -> str:
    if view.draws_to_color:
        return "Roulette! Pick a color, and take cards until it comes."
    return f"Your turn: pick the {'opening ' * (view.discard_pile == 1)}color."


def _discard(voice: Voice, view: View) -> str:
    return f"Discard {counted(view.discards_owed[view.seat or 0], 'card')}."


PROMPTS = {
    "play": Prompt(_turn, ""),
    "drawn": Prompt(_drawn, ""),
    "again": Prompt(lambda voice, view: "Play another of that number, or stop there.", ""),
    "color": Prompt(_color, " to pick a color"),
    "respond": Prompt(_respond, " to answer the draw"),
    "discard": Prompt(_discard, " to discard"),
    "joke": Prompt(lambda voice, view: "A joke! Did you laugh?", " to laugh, or not"),
}


def prompt(voice: Voice, view: View) -> str:
    if view.phase == "match_over":
        return f"{outcome(voice, view.winners)}."
    if view.phase == "round_over":
        return f"{voice.does(view.finished[0], 'wins')} round {view.round}."
    asks, awaited = PROMPTS.get(view.phase, Prompt(lambda voice, view: "Your turn.", ""))
    if view.seat in view.waiting:
        return asks(voice, view) if view.moves else "The match is paused."
    waiting = f"Waiting for {listed(map(voice.whom, view.waiting))}{awaited}."
    return _aside(voice, view) + waiting


def _aside(voice: Voice, view: View) -> str:
    """The most pressing thing to tell someone whose turn it is not."""
    for move in view.moves:
        if move.kind == "uno":
            return "One card left: call UNO! "
        if move.kind == "catch" and move.target is not None:
            return f"{voice.whom(move.target)} has not called UNO. "
        if move.card:
            return f"You can jump in with {voice.card(move.card)}. "
    if view.seat in view.knocked_out:
        return f"You are out of {'the match' if view.seat in view.eliminated else 'this round'}. "
    return ""

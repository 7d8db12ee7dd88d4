"""A move's label, and what the player should know before making it."""

from ..base.text import counted
from ..game.cards import Card, color_of, face_of
from ..game.effective_rules import faces_of
from ..game.moves import Move
from ..game.view import View
from .cards import cannot_be_last
from .voice import Voice

_LABELS = {"uno": "Call UNO", "laugh": "Laugh"}
_REASON_BY_PHASE = {
    "drawn": "After drawing, only the drawn card can be played",
    "again": "It can't follow the card that you played",
}
_PASSES = {"drawn": "Keep it", "again": "Stop there", "joke": "Keep a straight face"}


def label(voice: Voice, view: View, move: Move) -> str:
    match move:
        case Move(kind="play", card=str(card)):
            verb = "Play" if view.seat in view.waiting else "Jump in with"
            target = "" if move.target is None else f" on {voice.whom(move.target)}"
            color = f" and pick {move.color}" if move.color else ""
            return f"{verb} {voice.card(card)}{target}{color}"
        case Move(kind="discard", card=str(card)):
            return f"Discard {voice.card(card)}"
        case Move(kind="draw"):
            return f"Draw {view.pending_draw or 'a card'}"
        case Move(kind="accept") if view.draws_to_color:
            return f"Draw until {view.color}"
        case Move(kind="accept"):
            return f"Take {view.pending_draw}"
        case Move(kind="pass"):
            return _PASSES.get(view.phase, "Pass")
        case Move(kind="color"):
            return f"Pick {move.color}"
        case Move(kind="catch", target=int(target)):
            return f"Catch {voice.whom(target)}"
    return _LABELS.get(move.kind, move.kind.replace("_", " ").capitalize())


def warning(voice: Voice, view: View, move: Move) -> str | None:
    if move.kind == "play" and move.card:
        return _before_playing(voice, view, move.card)
    if move.kind == "challenge" and view.draws_to_color:
        draws = f"they draw until {view.color}"
        return f"If they held the color in force, {draws}. If not, you do, and then two more"
    if move.kind == "challenge":
        owed = view.pending_draw
        return f"If they held the old color, they draw the {owed}. If not, you draw {owed + 2}"
    held = len(view.hand) + (view.pending_draw or 1)
    if move.kind in ("draw", "accept") and 0 < voice.rules.mercy <= held:
        return f"With {counted(voice.rules.mercy, 'card')} you are out of the round"
    return None


def reasons(voice: Voice, view: View) -> dict[Card, str]:
    """For a seat that must decide: why each card that no move has can't be played."""
    if view.seat not in view.waiting or not view.moves:
        return {}
    playable = {move.card for move in view.moves}
    return {card: _reason(voice, view, card) for card in view.hand if card not in playable}


def _reason(voice: Voice, view: View, card: Card) -> str:
    if view.phase in _REASON_BY_PHASE:
        return _REASON_BY_PHASE[view.phase]
    if view.phase == "respond":
        return f"It is no answer to {voice.card(view.top)}"
    faces, color = faces_of(voice.rules), color_of(card)
    face, top = faces.get(card), faces.get(view.top)
    if view.phase != "play" or not (face and top):
        return "No card can be played just now"
    if color and color != view.color and not color_of(view.top):
        return f"It is not {view.color}"
    if color and color != view.color and face.name != top.name:
        return f"It is neither {view.color} nor {'an' if top.name == '8' else 'a'} {top.name}"
    if len(view.hand) == 1 and cannot_be_last(voice.rules, card, face):
        return "You can't go out on it"
    return f"You hold {view.color}" if face.bluffable else "This table's rules forbid it now"


def _before_playing(voice: Voice, view: View, card: Card) -> str | None:
    faces, rest = faces_of(voice.rules), list(view.hand)
    if card not in faces or card not in rest:
        return None
    rest.remove(card)
    if faces[card].bluffable and view.color and view.color in map(color_of, rest):
        return f"You hold {view.color}, so this is a bluff"
    if face_of(card) == "discard_all" and len(rest) > 1:
        rest = [each for each in rest if color_of(each) != color_of(card)]
        if len(rest) == 1 and voice.rules.uno_penalty:
            return "This leaves you one card, so call UNO"
    if len(rest) == 1 and rest[0] in faces and cannot_be_last(voice.rules, rest[0], faces[rest[0]]):
        return f"This leaves {voice.card(rest[0])}, which you can't go out on"
    turns_round = face_of(card) == "reverse4"
    if turns_round and rest and sum(map(bool, view.counts)) == 2:
        return "Between two players, this hits you"
    hits = faces[card].draws or face_of(card) in ("roulette", "draw_color")
    if hits and rest and voice.is_partner(_previous(view) if turns_round else view.next):
        return "This hits your partner"
    return None


def _previous(view: View) -> int:
    """The nearest seat with cards, against the direction of play."""
    seats = len(view.counts)
    around = (((view.seat or 0) - step * view.direction) % seats for step in range(1, seats + 1))
    return next(seat for seat in around if view.counts[seat])

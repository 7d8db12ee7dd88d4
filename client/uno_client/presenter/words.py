"""Cards, moves and tables in words."""

from collections.abc import Sequence

from uno_protocol import Move, View, color_of, face_of
from uno_protocol.base.text import counted, listed
from uno_protocol.game.cards import CARDS, Card
from uno_protocol.game.tables import USUAL_LEVEL, MatchInfo, SeatInfo, TableInfo
from uno_protocol.messages import Info

_FACES = {
    "skip": "Skip",
    "reverse": "Reverse",
    "draw2": "Draw Two",
    "draw4": "Draw Four",
    "swap": "Swap Hands",
    "custom1": "Custom 1",
    "custom2": "Custom 2",
    "custom3": "Custom 3",
}
_ORDER = {card: place for place, card in enumerate(CARDS)}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))


def card_name(card: Card) -> str:
    if card not in _ORDER:
        return card
    face = face_of(card)
    return "Wild" if card == "wild" else f"{color_of(card) or 'Wild'} {_FACES.get(face, face)}"


def in_order(cards: Sequence[Card]) -> list[Card]:
    """By color, then number, with wild cards last."""
    return sorted(cards, key=lambda card: _ORDER.get(card, len(_ORDER)))


def card_names(cards: Sequence[Card]) -> str:
    return ", ".join(map(card_name, in_order(cards))) or "nothing"


def move_name(move: Move, view: View, names: Sequence[str]) -> str:
    if move.kind in ("play", "discard") and move.card:
        return f"{move.kind} {card_name(move.card)}"
    plain = {
        "draw": f"draw {view.pending_draw or 'a card'}",
        "pass": "keep a straight face" if view.phase == "joke" else "keep it",
        "accept": f"accept and draw {view.pending_draw}",
        "color": move.color or "",
        "uno": "call UNO",
        "catch": f"catch {names[move.target or 0]}",
    }
    return plain.get(move.kind, move.kind.replace("_", " "))


def seat_marks(seat: SeatInfo) -> str:
    if seat.bot:
        return "bot" if seat.level in (None, USUAL_LEVEL) else f"{seat.level} bot"
    return "away" if seat.away else "" if seat.connected else "offline"


def table_line(table: TableInfo) -> str:
    state = "playing" if table.status == "playing" else "open"
    return f"{state}, {table.rules.preset}, {len(table.seats)} of {table.max_seats} seats"


def server_line(info: Info) -> str:
    return counted(info.players, "player") + (", password" if info.needs_password else "")


def outcome(winners: Sequence[int], names: Sequence[str]) -> str:
    if not winners:
        return "The match was ended with no winner"
    return f"{listed(names[seat] for seat in winners)} win{'s' * (len(winners) == 1)} the match"


def match_line(match: MatchInfo) -> str:
    winners = listed(match.names[seat] for seat in match.winners)
    losers = listed(name for seat, name in enumerate(match.names) if seat not in match.winners)
    return f"{winners} beat {losers or 'nobody'}" if winners else f"{losers}, ended early"


def decision(view: View) -> str:
    """What this player is being asked."""
    match view.phase:
        case "drawn":
            return f"You drew {card_name(view.drawn or '')}. Play it?"
        case "color":
            return "Your turn: pick the opening color."
        case "respond":
            return f"You are hit by a {card_name(view.top)}, for {view.pending_draw} cards."
        case "discard":
            return f"Discard {counted(view.discards_owed[view.seat or 0], 'card')}."
        case "joke":
            return "A joke! Did you laugh?"
    if view.pending_draw:
        return f"Your turn: play a card, or draw {view.pending_draw}."
    return "Your turn." if any(move.card for move in view.moves) else "Your turn. Nothing fits."

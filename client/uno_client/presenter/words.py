"""Moves, decisions, tables and servers in words."""

from collections.abc import Sequence

from uno_protocol import Move, View
from uno_protocol.base.address import DEFAULT_PORT
from uno_protocol.base.text import counted, listed
from uno_protocol.game.tables import USUAL_LEVEL, MatchInfo, SeatInfo, TableInfo
from uno_protocol.messages import Info

from ..library.unreachable import LOCAL_NETWORK, needs_local_network_permission
from ..model.session import Session
from .cards import card_name


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))


# A turn.


def move_name(move: Move, view: View, names: Sequence[str]) -> str:
    if move.card:
        return f"{move.kind.replace('_', ' ')} {card_name(move.card)}"
    plain = {
        "draw": f"draw {view.pending_draw or 'a card'}",
        "pass": "keep a straight face" if view.phase == "joke" else "keep it",
        "accept": f"accept and draw {view.pending_draw}",
        "color": move.color or "",
        "uno": "call UNO",
        "catch": f"catch {names[move.target or 0]}",
    }
    return plain.get(move.kind, move.kind.replace("_", " "))


def call_alert(move: Move, names: Sequence[str]) -> str:
    if move.kind == "uno":
        return "One card left: call UNO before someone catches you!"
    return f"{names[move.target or 0]} has not called UNO."


def decision(view: View) -> str:
    """What this player is being asked."""
    match view.phase:
        case "drawn":
            return f"You drew {card_name(view.drawn or '')}. Play it?"
        case "color":
            return "Your turn: pick the opening color."
        case "respond":
            return f"You are hit by a {card_name(view.top)}, for {view.pending_draw} cards."
        case "discard" if view.discards_owed:
            return f"Discard {counted(view.discards_owed[view.seat or 0], 'card')}."
        case "joke":
            return "A joke! Did you laugh?"
    if view.pending_draw:
        return f"Your turn: play a card, or draw {view.pending_draw}."
    return "Your turn." if any(move.card for move in view.moves) else "Your turn. Nothing fits."


def dilemma(view: View, covered_color: str | None) -> tuple[str, str]:
    """A title and some advice, for a decision in which no card can be played."""
    if view.phase == "joke":
        return "A joke", "Listen to it, and be honest."
    color = covered_color or "the old color"
    stakes = f"If they held {color}, they draw instead. If not, a challenge costs you 2 more."
    return card_name(view.top), stakes * any(move.kind == "challenge" for move in view.moves)


def waiting_for(view: View, names: Sequence[str]) -> str:
    verb = {"discard": " to discard", "joke": " to laugh, or not"}.get(view.phase, "")
    return f"Waiting for {listed(names[seat] for seat in view.waiting)}{verb}"


# Tables and matches.


def seat_marks(seat: SeatInfo) -> str:
    if seat.bot:
        return "bot" if seat.level in (None, USUAL_LEVEL) else f"{seat.level} bot"
    return "away" if seat.away else "" if seat.connected else "offline"


def table_line(table: TableInfo) -> str:
    state = "playing" if table.status == "playing" else "open"
    return f"{state}, {table.rules.preset}, {len(table.seats)} of {table.max_seats} seats"


def outcome(winners: Sequence[int], names: Sequence[str]) -> str:
    if not winners:
        return "The match was ended with no winner"
    return f"{listed(names[seat] for seat in winners)} win{'s' * (len(winners) == 1)} the match"


def match_line(match: MatchInfo) -> str:
    winners = listed(match.names[seat] for seat in match.winners)
    losers = listed(name for seat, name in enumerate(match.names) if seat not in match.winners)
    return f"{winners} beat {losers or 'nobody'}" if winners else f"{losers}, ended early"


# Servers.


def game_name(info: Info) -> str:
    return f"{info.host}'s game" if info.host else info.name


def server_line(info: Info) -> str:
    """A released server counts only those who are connected, with a seat or without."""
    facts = [counted(info.players if info.seated is None else info.seated, "player")]
    if info.matches:
        facts.append("match on" if info.matches == 1 else f"{info.matches} matches on")
    return ", ".join(facts + ["password"] * info.needs_password)


def no_games_advice() -> str:
    """Without its permission, macOS hides every game and says nothing."""
    return f"Missing a game? {LOCAL_NETWORK}" * needs_local_network_permission()


def join_command(where: str) -> str:
    return f"uno join {_as_typed(where)}"


def _as_typed(where: str) -> str:
    if where.endswith(f":{DEFAULT_PORT}"):
        where = where.rpartition(":")[0].strip("[]")
    return f'"{where}"' if "[" in where else where  # zsh expands []


def join_line(session: Session) -> str | None:
    """The command for others to type, if other machines can reach this server."""
    return join_command(session.addresses[0]) if session.addresses else None


def other_addresses(session: Session) -> str | None:
    others = ", ".join(map(_as_typed, session.addresses[1:]))
    return f"If that fails, they can try: {others}" if others else None

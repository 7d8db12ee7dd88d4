"""Tables, matches and servers in words."""

from uno_protocol.base.address import DEFAULT_PORT
from uno_protocol.base.text import counted, listed
from uno_protocol.game.descriptions import WEB
from uno_protocol.game.tables import USUAL_LEVEL, MatchInfo, SeatInfo, TableInfo
from uno_protocol.messages import Info

from ..library.unreachable import LOCAL_NETWORK, needs_local_network_permission
from ..model.deck import Deck
from ..model.session import Session

QUIET = "The server is not answering. Check your Wi-Fi; your seat is kept."


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?", "!")))


def in_mid_sentence(text: str) -> str:
    return text[:1].lower() + text[1:]


def card_guide(deck: Deck) -> list[str]:
    """A line for each kind of card. Those that do the same share one."""
    kinds: dict[str, dict[str, None]] = {}
    for card in deck.in_order(deck.cards):
        info, name = deck.card(card), deck.face_name(card)
        symbol = f" ({info.symbol})" if info.symbol not in name else ""
        kinds.setdefault(info.help, {})[name + symbol] = None
    return [f"{', '.join(names)}: {help}" for help, names in kinds.items()]


# Tables and matches.


def seat_marks(seat: SeatInfo) -> str:
    if seat.bot:
        return "bot" if seat.level in (None, USUAL_LEVEL) else f"{seat.level} bot"
    return "away" if seat.away else "" if seat.connected else "offline"


def table_line(table: TableInfo) -> str:
    state = "playing" if table.status == "playing" else "open"
    code = ", with a code" * table.locked
    return f"{state}, {table.rules_name}, {len(table.seats)} of {table.max_seats} seats{code}"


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


def also_needed(session: Session) -> str:
    """What goes after the command to join."""
    code = session.here.passcode if session.here else None
    needs = ["the password"] * session.info.needs_password + [f"the code {code}"] * bool(code)
    return f"and {listed(needs)}" if needs else ""


def join_line(session: Session) -> str | None:
    """The command for others to type, if other machines can reach this server."""
    return join_command(session.addresses[0]) if session.addresses else None


def page_address(session: Session) -> str | None:
    """What a guest opens in a browser, if the server has a page and others can reach it."""
    info = session.info
    return f"http://{info.addresses[0]}" if WEB in info.features and info.addresses else None


def other_addresses(session: Session) -> str | None:
    others = ", ".join(map(_as_typed, session.addresses[1:]))
    return f"If that fails, they can try: {others}" if others else None

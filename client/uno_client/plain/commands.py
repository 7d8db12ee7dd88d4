"""The words that can be typed at any time."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from uno_protocol import requests as r
from uno_protocol.base.text import quoted, suggestion
from uno_protocol.game.tables import USUAL_LEVEL, TableInfo
from uno_protocol.setup.options import OPTIONS, parse_int
from uno_protocol.setup.phrases import complete_card

from ..model.session import Session
from ..presenter import menus
from . import reports
from .typed import squeezed


class Command(NamedTuple):
    help: str
    run: Callable[[Session, str], Iterable[str] | r.Request | None]  # lines to print, or to send


def _number(text: str) -> int:
    return parse_int(text, 1, 2**31)


def _table(session: Session) -> TableInfo:
    if session.table is None:
        raise ValueError("You are not at a table. Join or create one first.")
    return session.table


def _about(report: Callable[[Session], Iterable[str]]) -> Callable[[Session, str], Iterable[str]]:
    def run(session: Session, text: str) -> Iterable[str]:
        _table(session)
        return report(session)

    return run


def _set(session: Session, text: str) -> Iterable[str] | None:
    _table(session)
    name, _, value = text.partition(" ")
    if not name:
        return reports.settings(session)
    option = OPTIONS.get(name.lower().replace("-", "_"))
    if option is None:
        raise ValueError(f"There is no setting {quoted(name)}.{suggestion(name, OPTIONS)}")
    session.configure({option.name: option.parse(value)})
    return None


def _status(session: Session, text: str) -> Iterable[str]:
    if session.board and session.in_match:
        return [*reports.position(session.board), reports.scores(session.board)]
    return list(reports.players(session)) or ["You are in the lobby."]


def _vote(guilty: bool) -> Callable[[Session, str], r.Request]:
    def vote(session: Session, text: str) -> r.Request:
        if session.accusation is None:
            raise ValueError("No vote is open.")
        return r.Vote(session.accusation.number, guilty)

    return vote


def _tables(session: Session, text: str) -> r.Request:
    return r.ListTables(_number(text) - 1 if text else 0, watch=not text)


COMMANDS = {
    "say": Command("TEXT: chat", lambda session, text: r.Say(text)),
    "status": Command("the top card, the hands and the scores", _status),
    "hand": Command("the same", _status),
    "players": Command("who is at the table", _about(reports.players)),
    "rules": Command("this table's rules", _about(reports.rules)),
    "set": Command("[NAME VALUE]: list or change the rules and the clock", _set),
    "ready": Command("agree to the rules", lambda session, text: r.Ready(_table(session).revision)),
    "start": Command("start the match", lambda session, text: r.Start()),
    "guilty": Command("vote so, or own up", _vote(True)),
    "innocent": Command("vote so, or deny it", _vote(False)),
    "tables": Command("[N]: list the tables, from the Nth", _tables),
    "create": Command("[NAME]: open a table", lambda session, text: r.CreateTable(text or None)),
    "join": Command("N: sit at a table", lambda session, text: r.JoinTable(_number(text))),
    "watch": Command("N: watch a table", lambda session, text: r.JoinTable(_number(text), True)),
    "leaderboard": Command("who has won most", lambda session, text: r.GetLeaderboard()),
    "matches": Command(
        "[N]: past matches, before match N",
        lambda session, text: r.ListMatches(_number(text) if text else None),
    ),
    "replay": Command("N: step through a match", lambda session, text: r.GetMatch(_number(text))),
}


def offers(session: Session) -> list[menus.Offer]:
    return [
        *menus.table_offers(session),
        *menus.seating_offers(session),
        *menus.accusation_offers(session),
    ]


def offered(session: Session, line: str) -> r.Request | None:
    """`bot` and `accuse Bo` mean the usual level and reason."""
    wanted = [squeezed(line) + ending for ending in ("", USUAL_LEVEL, "hint", "rule")]
    return next(
        (o.request for w in wanted for o in offers(session) if squeezed(o.words) == w), None
    )


def help_lines(session: Session) -> Iterable[str]:
    yield "Type a choice's number, or Enter for the first. Moves can also be typed:"
    yield "  red 7, r7, gs, b+2, wild blue, w4 red, draw, keep, accept, challenge, uno, catch"
    yield from (
        f"  {name}{' ' if c.help[0] in '[NT' else ': '}{c.help}" for name, c in COMMANDS.items()
    )
    yield from (f"  {offer.words}: {offer.label}. {offer.help}" for offer in offers(session))
    yield "  quit"


def complete(session: Session, typed: str, moves: Iterable[str]) -> tuple[str, list[str]]:
    if typed.startswith("set custom_cards "):
        return complete_card(typed.removeprefix("set custom_cards ").rpartition("|")[2])
    known = [*moves, *COMMANDS, *(offer.words for offer in offers(session)), "help", "quit"]
    if typed.startswith("set "):
        known = [f"set {name} " for name in OPTIONS]
    return typed, [each for each in dict.fromkeys(known) if each.lower().startswith(typed.lower())]

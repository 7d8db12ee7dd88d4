"""The words that can be typed at any time."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from uno_protocol import requests as r
from uno_protocol.base.text import listed, name_key, quoted, suggestion
from uno_protocol.game.tables import USUAL_LEVEL, TableInfo
from uno_protocol.setup.options import changed, options_of, parse_int
from uno_protocol.setup.phrases import complete_card

from ..machine import saved_rules
from ..model.board import Board
from ..model.session import Session, deals_in, has_room
from ..presenter import menus, results, seating
from ..presenter.actions import Action, Ask
from ..presenter.presenter import Presenter
from ..presenter.words import card_guide, sentence
from . import reports
from .move_parsing import squeezed

HELPS = ("help", "?")

# Gives lines to print, or a request to send.
Run = Callable[[Presenter, str], Iterable[str] | r.Request | None]


class Command(NamedTuple):
    help: str
    run: Run
    takes: str = ""  # the rest of its line, in brackets if that may be left out

    @property
    def needs_text(self) -> bool:
        return bool(self.takes) and not self.takes.startswith("[")


def without_slash(line: str) -> str:
    """People who are used to chat programs start a command with one."""
    return line.removeprefix("/") or line


def as_command(line: str) -> str:
    return without_slash(line.strip()).lower()


def _number(text: str) -> int:
    return parse_int(text, 1, 2**31)


def _table(presenter: Presenter) -> TableInfo:
    if presenter.session.table is None:
        raise ValueError("You are not at a table. Join or create one first.")
    return presenter.session.table


def _about(report: Callable[[Session], Iterable[str]]) -> Run:
    def run(presenter: Presenter, text: str) -> Iterable[str]:
        _table(presenter)
        return report(presenter.session)

    return run


def _set(presenter: Presenter, text: str) -> Iterable[str] | None:
    _table(presenter)
    name, _, value = text.partition(" ")
    if not name:
        return reports.settings(presenter.settings())
    options = options_of(presenter.session.description)
    option = options.get(name.lower().replace("-", "_"))
    if option is None:
        raise ValueError(f"There is no setting {quoted(name)}.{suggestion(name, options)}")
    presenter.configure({option.name: option.parse(value)})
    return None


def _status(presenter: Presenter, text: str) -> Iterable[str]:
    return reports.status(presenter.session)


def _of_match(report: Callable[[Board], Iterable[str]]) -> Run:
    def run(presenter: Presenter, text: str) -> Iterable[str]:
        session = presenter.session
        if session.board is None:
            raise ValueError("No match is on.")
        return [*[reports.MAYBE_OLD] * bool(session.offline), *report(session.board)]

    return run


def _result(presenter: Presenter, text: str) -> Iterable[str]:
    _table(presenter)
    return list(reports.result(presenter.session)) or ["No match has ended at this table yet."]


def _missed(presenter: Presenter, text: str) -> Iterable[str]:
    return [line.text for line in presenter.log if line.kind == "missed"] or ["You missed nothing."]


def _vote(name: str) -> Run:
    def run(presenter: Presenter, text: str) -> None:
        vote = menus.vote(presenter.session)
        if not (vote and vote.answers):
            raise ValueError("You have no say in this vote." if vote else "No vote is open.")
        presenter.do(next(answer for answer in vote.answers if answer.name == name))

    return run


def _tables(presenter: Presenter, text: str) -> r.Request:
    if presenter.session.table:
        raise ValueError("Leave this table first, to see the others.")
    return r.ListTables(_number(text) - 1 if text else 0, watch=not text)


def _leaderboard(presenter: Presenter, text: str) -> None:
    boards = {board.name: board for board in results.leaderboards(presenter.session)}
    if (name := text.lower() or "all") not in boards:
        raise ValueError(f"Expected {listed(boards, 'or')}, got {quoted(text)}")
    presenter.do(boards[name])


def _entering(*, spectate: bool) -> Run:
    def run(presenter: Presenter, text: str) -> r.Request:
        number, _, code = text.partition(" ")
        listing = presenter.session.tables.tables if presenter.session.tables else []
        tables = [table for table in listing if table.id == _number(number)]
        is_late = not spectate and any(deals_in(t) and not has_room(t) for t in tables)
        return r.JoinTable(_number(number), spectate, is_late, code or None)

    return run


def _save(presenter: Presenter, text: str) -> Iterable[str]:
    table = _table(presenter)
    return [f"Saved. To share these rules, send {saved_rules.save(text, table.rules, table.clock)}"]


def _use(presenter: Presenter, text: str) -> Iterable[str] | r.Request:
    if not text:
        return [f"Saved rules: {listed(each.name for each in saved_rules.named()) or 'none'}."]
    table = _table(presenter)
    return r.Configure(*changed(table.rules, table.clock, saved_rules.find(text).with_flags({})))


COMMANDS = {
    "say": Command("chat", lambda presenter, text: presenter.say(text), "TEXT"),
    "status": Command("the top card, the hands and the scores", _status),
    "hand": Command("your cards, by color", _of_match(reports.hand)),
    "top": Command("the top card", _of_match(reports.top)),
    "score": Command("the scores", _of_match(lambda board: [results.scores(board)])),
    "backs": Command("the other sides of the cards, if they have two", _of_match(reports.backs)),
    "cards": Command("what each card does", _about(lambda s: card_guide(s.deck))),
    "missed": Command("all that happened while you were away", _missed),
    "players": Command("who is at the table", _about(reports.players)),
    "rules": Command("this table's rules", _about(reports.rules)),
    "set": Command("list or change the rules and the clock", _set, "[NAME VALUE]"),
    "ready": Command(
        "agree to the rules", lambda presenter, text: r.Ready(_table(presenter).revision)
    ),
    "save": Command("keep this table's rules under a name", _save, "NAME"),
    "use": Command("list the rules that you saved, or play by them", _use, "[NAME]"),
    "result": Command("the last match, and the wins at this table", _result),
    "start": Command(
        "start the match; after 30 seconds, without those who have not agreed",
        lambda presenter, text: r.Start(wait=presenter.session.describes),
    ),
    "guilty": Command("vote so, or own up", _vote("guilty")),
    "innocent": Command("vote so, or deny it", _vote("innocent")),
    "tables": Command("list the tables, from the Nth", _tables, "[N]"),
    "create": Command("open a table", lambda _, text: r.CreateTable(text or None), "[NAME]"),
    "join": Command("sit at a table", _entering(spectate=False), "N [CODE]"),
    "watch": Command("watch a table", _entering(spectate=True), "N [CODE]"),
    "leaderboard": Command("who is best", _leaderboard, "[today, week, all or programs]"),
    "matches": Command(
        "past matches, before match N",
        lambda _, text: r.ListMatches(_number(text) if text else None),
        "[N]",
    ),
    "replay": Command("step through a match", lambda _, text: r.GetMatch(_number(text)), "N"),
}


def offers(session: Session) -> list[Action]:
    return [
        *menus.table_actions(session),
        *seating.partner_actions(session),
        *seating.seating_actions(session),
        *menus.accusation_actions(session),
        *menus.reaction_actions(session),
    ]


def offered(session: Session, line: str) -> Action | None:
    """`bot` and `accuse Bo` mean the usual level and reason.

    Hyphens and the like count only where they tell two people's names apart.
    """
    actions = offers(session)
    for key in (name_key, squeezed):
        for ending in ("", USUAL_LEVEL, *session.offenses):
            if found := [a for a in actions if key(a.name) == key(f"{line} {ending}")]:
                return found[0]
    return None


def asking(session: Session, word: str) -> Ask | None:
    """For a word that takes the rest of its line, such as `name Lunch`."""
    effects = (offer.effect for offer in offers(session) if offer.name == word.lower())
    return next((effect for effect in effects if isinstance(effect, Ask)), None)


def help_lines(session: Session) -> Iterable[str]:
    yield "Type a choice's number, or Enter for the first. Moves can also be typed:"
    yield "  a card's name, or its color's letter and its symbol, then any color to pick"
    if letters := [f"{c.letter.lower()} for {c.name}" for c in session.deck.colors.values()]:
        yield f"  the letters are {', '.join(letters)}"
    yield "  draw, keep, accept, challenge, uno, catch, or any choice as it is listed"
    for name, command in COMMANDS.items():
        yield f"  {name} {command.takes}".rstrip() + f": {command.help}"
    yield from (
        f"  {offer.name}: {sentence(offer.label)} {offer.help}".rstrip()
        for offer in offers(session)
    )
    yield "  repeat: the last news and the question, again"
    yield "  quit"


def known_words(session: Session) -> list[str]:
    return [*COMMANDS, *(offer.name for offer in offers(session)), "repeat", "help", "quit"]


def complete(session: Session, typed: str, moves: Iterable[str]) -> tuple[str, list[str]]:
    options = options_of(session.description)
    for name, option in options.items():
        if option.info.type == "cards" and typed.startswith(start := f"set {name} "):
            return complete_card(typed.removeprefix(start).rpartition("|")[2])
    known = [*moves, *known_words(session)]
    if typed.startswith("set "):
        known = [f"set {name} " for name in options]
    return typed, [each for each in dict.fromkeys(known) if each.lower().startswith(typed.lower())]

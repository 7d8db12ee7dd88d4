"""What has changed since the front end last looked."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from uno_protocol.game.tables import MatchInfo, Standing
from uno_protocol.messages import Chat, LobbyChat, Reaction

from ..model.board import Board
from ..model.news import CaughtUp, News, Note, TableChanged, VoteChanged
from ..model.session import Session
from . import results
from .narration import accusation_line, house_changes, narrate, rule_changes, table_changes

Topic = Literal[
    "offline",
    "quiet",
    "table",  # which one the player is at
    "place",  # that, whether a match is on, and whether the player owns it
    "addresses",
    "revision",
    "round",
    "turn",
    "away",
    "vote",
    "result",
    "lesson",
]


class Line(NamedTuple):
    kind: Literal["event", "missed", "chat", "notice", "scores", "reaction"]
    text: str

    @property
    def is_for_log(self) -> bool:
        """Scores and reactions have their own place on a screen."""
        return self.kind not in ("scores", "reaction")


@dataclass(frozen=True)
class Changes:
    topics: set[Topic]
    lines: list[Line]
    problem: str | None
    urgent_is_gone: bool  # a call of UNO, a vote or resuming was on offer, and no longer is
    standings: list[Standing] | None  # if they have just come
    matches: list[MatchInfo] | None  # the same


def facts(session: Session) -> dict[Topic, object]:
    """A topic has changed when its value here has."""
    table, view = session.table, session.board.view if session.board else None
    return {
        "offline": session.offline and True,
        "quiet": session.is_quiet or None,
        "table": table and table.id,
        "place": table and (table.id, table.status, session.is_owner),
        "addresses": table and (table.id, session.addresses),
        "revision": table and table.revision,
        "round": table and view and (table.id, table.revision, view.round),
        "turn": view and view.turn,
        "lesson": view and view.lesson,
        "away": session.is_away or None,
        "result": session.here
        and session.here.result
        and (session.here.result, session.here.tally),
        "vote": session.accusation and session.accusation.number,
    }


def urgent(session: Session) -> set[str]:
    """What takes Enter over for a while, whatever the decision."""
    moves = session.board.view.moves if session.board else []
    offered = {
        "uno": any(move.kind == "uno" for move in moves),
        "vote": session.can_vote,
        "resume": session.can_resume,
    }
    return {name for name, is_offered in offered.items() if is_offered}


def lines_of(news: News) -> list[Line]:
    match news:
        case Note():
            return [Line("notice", news.text)]
        case Reaction():
            return [Line("chat" if news.seat is None else "reaction", f"{news.name}: {news.text}")]
        case CaughtUp() if missed := narrate(news.events):
            return [Line("notice", "What you missed:"), *(Line("missed", text) for text in missed)]
        case Chat() | LobbyChat():
            return [Line("chat", f"{news.name}: {news.text}")]
        case VoteChanged():
            return [Line("notice", accusation_line(news.accusation, news.names, news.offenses))]
        case TableChanged():
            told = [
                *table_changes(news.old.table, news.new.table),
                *house_changes(news.old, news.new),
            ]
            told += rule_changes(news.old.table, news.new.table, news.description)
            return [Line("notice", text) for text in told]
        case Board():
            lines = [Line("event", text) for text in narrate(news.update.events)]
            has_just_ended = news.is_between_rounds and news.opens_turn
            return [*lines, Line("scores", results.scores(news))] if has_just_ended else lines
    return []

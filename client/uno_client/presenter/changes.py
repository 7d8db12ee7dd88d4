"""What has changed since the front end last looked."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from uno_protocol.game.tables import MatchInfo, Standing
from uno_protocol.messages import Chat

from ..model.board import Board
from ..model.news import News, Note, TableChanged, VoteChanged
from ..model.session import Session
from . import results
from .narration import accusation_line, narrate, rule_changes, table_changes

Topic = Literal[
    "offline",
    "table",  # which one the player is at
    "place",  # that, whether a match is on, and whether the player owns it
    "addresses",
    "revision",
    "round",
    "turn",
    "away",
    "vote",
]


class Line(NamedTuple):
    kind: Literal["event", "chat", "notice", "scores"]
    text: str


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
        "table": table and table.id,
        "place": table and (table.id, table.status, session.is_owner),
        "addresses": table and (table.id, session.addresses),
        "revision": table and table.revision,
        "round": table and view and (table.id, table.revision, view.round),
        "turn": view and view.turn,
        "away": session.is_away or None,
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
        case Chat():
            return [Line("chat", f"{news.name}: {news.text}")]
        case VoteChanged():
            return [Line("notice", accusation_line(news.accusation, news.names, news.offenses))]
        case TableChanged():
            told = [*table_changes(news.old, news.new)]
            told += rule_changes(news.old, news.new, news.description)
            return [Line("notice", text) for text in told]
        case Board():
            lines = [Line("event", text) for text in narrate(news.update.events)]
            has_just_ended = news.is_between_rounds and news.opens_turn
            return [*lines, Line("scores", results.scores(news))] if has_just_ended else lines
    return []

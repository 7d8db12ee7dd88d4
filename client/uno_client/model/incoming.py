"""What each message from the server changes in the session."""

from uno_protocol import events as e
from uno_protocol import messages as m
from uno_protocol import requests as r

from ..library.connection import Reconnecting
from ..presenter.narration import accusation_line, narrate, table_changes
from .board import Board, Line, Replay
from .session import Session


def take(
    session: Session, message: m.Message | Reconnecting, now: float, *, quietly: bool = False
) -> None:
    """`quietly` leaves changes to the table out of the log, as while it is being set up."""
    if isinstance(message, Reconnecting):
        _lose(session, message)
        return
    request = session.pending.pop(message.re or 0, None)
    match message:
        case m.Welcome():
            _welcome(session, message)
        case m.Table():
            _table(session, message, quietly=quietly)
        case m.Update():
            _update(session, message, now)
        case m.Chat():
            session.add_line(Line("chat", f"{message.name}: {message.text}"))
        case m.Accusation() if session.board:
            session.has_accused |= message.accuser == session.seat
            if message.verdict or not session.accusation:
                session.note(accusation_line(message, session.board.names))
            session.accusation, session.accusation_received = (
                None if message.verdict else message,
                now,
            )
        case m.Ok() if isinstance(request, r.LeaveTable):
            _to_lobby(session)
        case m.Removed():
            _to_lobby(session)
            session.problem = message.message
        case m.Error():
            session.rest_until = now + (message.retry_ms or 0) / 1000
            lost_race = isinstance(request, r.MakeMove) and message.code == "stale"
            session.problem = "Too late: the game had moved on." if lost_race else message.message
        case m.Notice():
            session.note(message.message)
            session.server_stopping = message.code == "stopping"
            if message.code in ("not_saving", "saving"):
                session.warning = "Not being saved" if message.code == "not_saving" else None
        case m.Tables():
            session.tables = message
        case m.Matches():
            earlier = session.matches if getattr(request, "before", None) else None
            session.matches = (earlier or []) + message.matches
        case m.Leaderboard():
            session.standings = message.standings
        case m.Record():
            _record(session, message)


def _lose(session: Session, news: Reconnecting) -> None:
    if not session.offline:
        session.note(f"{news.reason} Reconnecting...")
    session.offline = news.reason
    session.pending.clear()
    if session.board:
        session.board.stopped = True


def _welcome(session: Session, welcome: m.Welcome) -> None:
    session.name = welcome.name
    if session.offline:
        session.note("Connected again.")
        session.offline = session.warning = session.problem = None
        session.accusation = session.challenge = session.covered_color = None
        session.server_stopping = False
        if welcome.table is None:
            session.problem = "Your place at the table has lapsed." if session.table else None
            _to_lobby(session)


def _forget_match(session: Session) -> None:
    session.board = session.accusation = session.challenge = session.covered_color = None
    session.fresh_cards, session.has_accused = [], False


def _to_lobby(session: Session) -> None:
    session.table = session.seat = session.tables = None
    _forget_match(session)
    session.wants_to_start = False
    session.log.clear()
    session.send(r.ListTables(watch=True))


def _table(session: Session, push: m.Table, *, quietly: bool) -> None:
    if session.board is None:
        _forget_match(session)
    old, session.table, session.seat = session.table, push.table, push.seat
    for change in table_changes(old, push.table) if old and not quietly else ():
        session.note(change)
    if session.in_match and not (old and old.status == "playing"):
        session.replay = None
    if board := session.board:
        ended = board.view.phase == "match_over"
        if session.in_match and not ended and old and old.revision == push.table.revision:
            board.seats = push.table.seats
        elif session.in_match or not ended:
            _forget_match(session)  # a new match, or the end of one that this client missed
    if old is None or old.revision != push.table.revision or session.in_match:
        session.wants_to_start = False
    elif session.wants_to_start and not session.not_ready():
        session.wants_to_start = False
        session.proceed()


def _update(session: Session, update: m.Update, now: float) -> None:
    if session.table is None:
        return
    table = session.table
    if session.board and any(isinstance(event, e.Played) for event in update.events):
        session.covered_color = session.board.view.color
    session.board = Board(
        table.seats, update, session.log, table.rules, table.clock, now, table.paused
    )
    lines = narrate(update.events, session.board.names)
    for text in lines:
        session.add_line(Line("event", text))
    for event in update.events:
        if isinstance(event, e.Drew) and event.cards:
            session.fresh_cards = event.cards
        elif isinstance(event, e.HandShown):
            session.challenge = event, lines[1] if len(lines) > 1 else ""
        elif isinstance(event, e.RoundStarted | e.Swapped | e.Rotated):
            session.challenge, session.fresh_cards = None, []
            session.has_accused &= not isinstance(event, e.RoundStarted)


def _record(session: Session, record: m.Record) -> None:
    if record.page == 0:
        session.replay = Replay(record.match)
    if session.replay and session.replay.match.id == record.match.id:
        session.replay.add(record)
        if not session.replay.complete:
            session.send(r.GetMatch(record.match.id, record.page + 1))

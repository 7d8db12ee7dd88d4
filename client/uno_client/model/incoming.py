"""What each message from the server changes in the session."""

from dataclasses import replace

from uno_protocol import events as e
from uno_protocol import messages as m
from uno_protocol import requests as r
from uno_protocol.game.tables import TableInfo
from uno_protocol.setup.options import changed

from ..library.connection import Reconnecting
from . import released
from .board import Board, Replay
from .deck import Deck
from .missed import Missed
from .news import CaughtUp, LeftTable, TableChanged, VoteChanged
from .plan import USUAL_GRACE
from .session import Session

_HURRIED_SECONDS = 0.15


def take(
    session: Session, message: m.Message | Reconnecting, now: float, *, quietly: bool = False
) -> None:
    """`quietly` leaves changes to the table out of the news, as while it is being set up."""
    if isinstance(message, Reconnecting):
        _lose(session, message)
        return
    if not session.describes:
        message = released.worded(message, session.table)
    request = session.pending.pop(message.re or 0, None)
    match message:
        case m.Welcome():
            _welcome(session, message)
        case m.Description():
            session.description = message
        case m.Table():
            session.here_received = now
            _table(
                session, message, quietly=quietly or session.own_setup in session.pending.values()
            )
        case m.Update():
            _update(session, message, now)
        case m.Chat() | m.LobbyChat():
            session.news.append(message)
        case m.Reaction():
            session.reactions[message.name] = message, now
            session.news.append(message)
        case m.Round():
            session.news.append(CaughtUp(session.missed.fill_gap(message.events)))
        case m.Ok() if isinstance(request, r.CreateTable):
            _set_up(session)
        case m.Accusation() if session.board and session.in_match and not session.offline:
            session.has_accused |= message.accuser == session.seat
            if message.verdict or not session.accusation:
                session.news.append(VoteChanged(message, session.board.names, session.offenses))
            session.accusation = None if message.verdict else message
            session.accusation_received = now
        case m.Ok() if isinstance(request, r.LeaveTable):
            _to_lobby(session)
        case m.Removed():
            _to_lobby(session)
            session.problem = message.message
        case m.Error() if isinstance(request, r.SkipBreak | r.GetRound):
            pass  # the break, or the match, has ended meanwhile
        case m.Error():
            session.rest_until = now + (message.retry_ms or 0) / 1000
            lost_race = isinstance(request, r.MakeMove) and message.code == "stale"
            session.problem = "Too late: the game had moved on." if lost_race else message.message
        case m.Notice():
            session.note(message.message)
            session.server_stopping = message.code == "stopping"
            if message.code in ("not_saving", "saving"):
                session.warning = "Not being saved" if message.code == "not_saving" else None
        case m.Offers():
            session.offers = message.offers
        case m.Tables():
            session.tables = message
        case m.Matches():
            session.matches = (session.matches or []) + message.matches
            session.new_matches = message.matches
        case m.Leaderboard():
            session.standings = session.new_standings = message.standings
        case m.Record():
            _record(session, message)


def _lose(session: Session, news: Reconnecting) -> None:
    if not session.offline:
        session.note(f"{news.reason} Reconnecting...")
    session.offline = news.reason
    session.pending.clear()
    session.missed.seq = None
    session.accusation = session.challenge = session.covered_color = None
    session.fresh_cards = []
    if session.board:
        session.board = replace(session.board, stopped=True)


def _welcome(session: Session, welcome: m.Welcome) -> None:
    """Someone at a table stays `offline` until the table, and any match's update, have come."""
    session.name, session.offers = welcome.name, []
    if session.describes:
        session.send(r.Describe())
    else:
        session.description = released.description()
    if session.offline:
        session.note("Connected again.")
        session.warning = session.problem = None
        session.server_stopping = False
        if welcome.table is None:
            session.offline = None
            session.problem = "Your place at the table has lapsed." if session.table else None
            _to_lobby(session)


def _set_up(session: Session) -> None:
    table = session.table
    if table and session.describes and not table.clock.grace_ms:
        session.own_setup = r.Configure(clock=changed(table.rules, table.clock, USUAL_GRACE)[1])
        session.send(session.own_setup)


def _to_lobby(session: Session) -> None:
    session.missed, session.reactions = Missed(), {}
    session.here = session.tables = None
    session.forget_match()
    session.wants_to_start = False
    session.news.append(LeftTable())
    session.send(r.ListTables(watch=True))


def _table(session: Session, push: m.Table, *, quietly: bool) -> None:
    old, new = session.table, push.table
    if session.here and not quietly:
        session.news.append(TableChanged(session.here, push, session.description))
    session.here = push
    if (deck := Deck(push.cards, push.colors, push.sides)) != session.deck:
        session.deck = deck
    if not session.in_match:
        session.offline = None
    elif not (old and old.status == "playing"):
        session.replay = None
    _keep_or_drop_board(session, old, new)
    if old is None or old.revision != new.revision or session.in_match:
        session.wants_to_start = False
    elif session.wants_to_start and not session.not_ready():
        session.wants_to_start = False
        session.proceed()


def _keep_or_drop_board(session: Session, old: TableInfo | None, new: TableInfo) -> None:
    board = session.board
    if board is None or old is None or old.id != new.id:
        session.forget_match()
    elif session.in_match:
        is_same = old.revision == new.revision and len(board.seats) == len(new.seats)
        if is_same and not board.is_final:
            session.board = replace(board, seats=new.seats)
        else:
            session.forget_match()
    elif not board.is_final or old.summary != new.summary:
        # Its end was missed, or new rules must be seen before they are agreed to.
        session.forget_match()


def _update(session: Session, update: m.Update, now: float) -> None:
    table, before = session.table, session.board.view if session.board else None
    if table is None or len(table.seats) != len(update.view.counts):
        return  # it came before its table
    session.offline = None
    is_hurried = bool(session.board and now - session.board.received < _HURRIED_SECONDS)
    session.board = Board(
        table.seats,
        update,
        session.deck,
        session.teams,
        table.clock,
        now,
        table.paused,
        before,
        is_hurried,
    )
    session.news.append(session.board)
    if session.missed.finds_gap_before(update) and session.describes:
        session.send(r.GetRound())
    if before and before.round != update.view.round:
        session.has_accused = False
    for event in update.events:
        if isinstance(event, e.Played) and before:
            session.covered_color = before.color
        elif isinstance(event, e.Drew) and event.cards and event.seat == update.view.seat:
            session.fresh_cards = event.cards
        elif isinstance(event, e.HandShown):
            session.challenge = event
        elif isinstance(
            event, e.RoundStarted | e.Swapped | e.Rotated | e.HandsShuffled | e.Flipped
        ):
            session.challenge, session.fresh_cards = None, []


def _record(session: Session, record: m.Record) -> None:
    if record.page == 0:
        deck = Deck(record.cards, record.colors, record.sides)
        session.replay = Replay(record.match, deck, record.teams) if record.updates else None
        if not record.updates:
            session.problem = "No moves of that match are kept."
    if session.replay and session.replay.match.id == record.match.id:
        session.replay.add(record)
        if not session.replay.complete:
            session.send(r.GetMatch(record.match.id, record.page + 1))

"""How a match stands and how it ended, and stepping through an old one."""

import math
from collections.abc import Iterator

from uno_protocol import requests as r
from uno_protocol.base.text import counted, listed
from uno_protocol.game.tables import MatchInfo, Result

from ..model.board import Board, Replay
from ..model.session import Session
from .actions import Action, CloseReplay, StepReplay
from .narration import narrate

NEXT_MOVE = Action("next", "next move", StepReplay(moves=1))
PREVIOUS_MOVE = Action("previous", "previous move", StepReplay(moves=-1))
NEXT_ROUND = Action("next round", "next round", StepReplay(rounds=1))
PREVIOUS_ROUND = Action("previous round", "previous round", StepReplay(rounds=-1))
FIRST_MOVE = Action("first", "first move", StepReplay(moves=-(2**31)))
LAST_MOVE = Action("last", "last move", StepReplay(moves=2**31))
CLOSE_REPLAY = Action("close", "close the replay", CloseReplay())


_SHORTEST_BREAK_MS = 1000  # that is worth skipping


def leaderboards(session: Session) -> list[Action]:
    if not session.describes:
        return [Action("all", "All time", r.GetLeaderboard())]
    rated = "By a rating that allows for the size and strength of each table."
    return [
        Action("all", "All time", r.GetLeaderboard("all"), rated),
        Action("today", "Today", r.GetLeaderboard("today"), "By wins since midnight."),
        Action("week", "This week", r.GetLeaderboard("week"), "By wins since Monday."),
        Action("programs", "Programs", r.GetLeaderboard("all", programs=True), rated),
    ]


def ending(board: Board, now: float) -> str:
    """How near the end of the match is, if that is known."""
    if board.view.last_round:
        return "last round"
    left = board.match_left(now)
    return "" if left is None else f"{math.ceil(left / 60)} min left"


def skipping_break(session: Session) -> Action | None:
    board, seat = session.board, session.seat
    if not (session.describes and session.in_match and board and board.clock) or seat is None:
        return None
    is_break = board.is_between_rounds and not (board.is_final or board.stopped)
    if not is_break or board.clock.break_ms < _SHORTEST_BREAK_MS or board.seats[seat].skips_break:
        return None
    return Action("skip", "go on to the next round", r.SkipBreak())


def still_reading(board: Board) -> list[str]:
    """Those whom the break waits for."""
    people = (s for s in board.seats if s.connected and not (s.bot or s.program or s.away))
    return [seat.name for seat in people if not seat.skips_break]


def tally(session: Session) -> str:
    standings = session.here.tally if session.here else []
    wins = ", ".join(f"{each.name} {each.wins}" for each in standings if each.wins)
    return f"Wins at this table: {wins}." if wins else ""


def by_round(result: Result | MatchInfo) -> Iterator[str]:
    for number, points in enumerate(result.round_points, 1):
        gains = [f"{name} +{p}" for name, p in zip(result.names, points, strict=False) if p]
        yield f"Round {number}: {', '.join(gains) or 'no points'}."


def headline(board: Board) -> str:
    return (board.view.prompt or "").removesuffix(".") + "!" * bool(board.view.winners)


def ranking(board: Board) -> list[int]:
    """The seats, best first, with partners together."""
    ranked = board.view.ranking or list(range(len(board.seats)))
    sides = {seat: team for team in board.teams for seat in team}
    return list(dict.fromkeys(each for seat in ranked for each in (seat, *sides.get(seat, ()))))


def note(board: Board, seat: int) -> str:
    """The server's word or two for a seat, such as whose partner it is."""
    return board.view.notes[seat] if board.view.notes else ""


def hand_sum(board: Board, seat: int) -> str:
    """What the cards that are left in a hand count: `9 + 20 = 29`."""
    values = _values(board, seat)
    terms = " + ".join(map(str, values))
    return f"{terms} = {sum(values)}" if len(values) > 1 else terms


def round_sum(board: Board) -> str:
    """How the hands make up what the round's winner gained, where they do."""
    view = board.view
    gainers = [seat for seat in ranking(board) if view.points and view.points[seat]]
    totals = [sum(_values(board, seat)) for seat in ranking(board) if seat not in gainers]
    if not gainers or not 0 < sum(totals) <= view.points[gainers[0]]:
        return ""
    gain, names = view.points[gainers[0]], listed(board.names[seat] for seat in gainers)
    terms = [str(total) for total in totals if total]
    terms += [f"a bonus of {gain - sum(totals)}"] * (gain > sum(totals))
    return f"{' + '.join(terms)} = " * (len(terms) > 1) + f"{counted(gain, 'point')} for {names}"


def _values(board: Board, seat: int) -> list[int]:
    hand = board.view.open_hands[seat] if board.view.open_hands else None
    return [board.deck.card(card).points for card in board.deck.in_order(hand or [])]


def scores(board: Board) -> str:
    names, points = board.names, board.view.scores
    sides = board.teams or [[seat] for seat in range(len(names))]
    told = (
        f"{listed(names[seat] for seat in side)} {counted(points[side[0]], 'point')}"
        for side in sides
    )
    return f"Scores: {', '.join(told)}."


def replayed(replay: Replay, moves: int) -> list[str]:
    """What happened in so many moves, up to the one that is shown."""
    recent = replay.updates[max(replay.position + 1 - moves, 0) : replay.position + 1]
    return [line for update in recent for line in narrate(update.events)]

"""How a match stands and how it ended, and stepping through an old one."""

from uno_protocol.base.text import listed

from ..model.board import Board, Replay
from .actions import Action, CloseReplay, StepReplay
from .narration import narrate

NEXT_MOVE = Action("next", "next move", StepReplay(moves=1))
PREVIOUS_MOVE = Action("previous", "previous move", StepReplay(moves=-1))
NEXT_ROUND = Action("next round", "next round", StepReplay(rounds=1))
PREVIOUS_ROUND = Action("previous round", "previous round", StepReplay(rounds=-1))
FIRST_MOVE = Action("first", "first move", StepReplay(moves=-(2**31)))
LAST_MOVE = Action("last", "last move", StepReplay(moves=2**31))
CLOSE_REPLAY = Action("close", "close the replay", CloseReplay())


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


def scores(board: Board) -> str:
    names, points = board.names, board.view.scores
    sides = board.teams or [[seat] for seat in range(len(names))]
    told = (f"{listed(names[seat] for seat in side)} {points[side[0]]}" for side in sides)
    return f"Scores: {', '.join(told)}."


def replayed(replay: Replay, moves: int) -> list[str]:
    """What happened in so many moves, up to the one that is shown."""
    recent = replay.updates[max(replay.position + 1 - moves, 0) : replay.position + 1]
    return [line for update in recent for line in narrate(update.events)]

"""How a match stands and how it ended, and stepping through an old one."""

from uno_protocol import Rules

from ..model.board import Board, Replay
from .actions import Action, CloseReplay, StepReplay
from .narration import narrate
from .words import outcome

NEXT_MOVE = Action("next", "next move", StepReplay(moves=1))
PREVIOUS_MOVE = Action("previous", "previous move", StepReplay(moves=-1))
NEXT_ROUND = Action("next round", "next round", StepReplay(rounds=1))
PREVIOUS_ROUND = Action("previous round", "previous round", StepReplay(rounds=-1))
FIRST_MOVE = Action("first", "first move", StepReplay(moves=-(2**31)))
LAST_MOVE = Action("last", "last move", StepReplay(moves=2**31))
CLOSE_REPLAY = Action("close", "close the replay", CloseReplay())


def goal(rules: Rules) -> str | None:
    return f"to {rules.target}" if rules.target and rules.scoring != "last_standing" else None


def headline(board: Board) -> str:
    view, names = board.view, board.names
    if view.phase == "match_over":
        return outcome(view.winners, names) + "!" * bool(view.winners)
    if not view.finished:
        return f"Round {view.round} is over"
    return f"{names[view.finished[0]]} went out first in round {view.round}"


def ranking(board: Board) -> list[int]:
    """The seats, best first."""
    view, seats = board.view, len(board.seats)

    def rank(seat: int) -> tuple[bool, int, int]:
        score = view.scores[seat] if board.rules.scoring == "lowest" else -view.scores[seat]
        place = view.finished.index(seat) if seat in view.finished else seats
        return seat not in view.winners, score, place

    return sorted(range(seats), key=rank)


def scores(board: Board) -> str:
    pairs = zip(board.names, board.view.scores, strict=True)
    return f"Scores: {', '.join(f'{name} {score}' for name, score in pairs)}."


def replayed(replay: Replay, moves: int) -> list[str]:
    """What happened in so many moves, up to the one that is shown."""
    recent = replay.updates[max(replay.position + 1 - moves, 0) : replay.position + 1]
    return [line for update in recent for line in narrate(update.events, replay.match.names)]

"""The head of a result: who has won, as large as there is room for, and a match's confetti."""

from random import Random

from ...model.board import Board
from ...presenter.results import headline
from ..canvas import styles
from ..canvas.pixels import lettering, rounded
from ..canvas.screen import Area, Screen
from ..state import Ui
from .felt import cloth

_FALLING_SECONDS = 3
_FRAME_SECONDS = 0.15
_CELLS_FOR_A_SCRAP = 14


def draw_podium(ui: Ui, screen: Screen, area: Area, board: Board, most_rows: int) -> Area:
    """Gives the area that is left below it."""
    sizes = [lettering(_words(board), scale) for scale in ((2, 1) if board.is_final else (1,))]
    fitting = (r for r in sizes if r and len(r[0]) <= area.width - 6 and len(r) + 2 <= most_rows)
    rows = next(fitting, ()) if screen.unicode else ()
    spare = 2 if board.is_final and most_rows >= len(rows) + 4 else 0
    stage = area.top(len(rows) + 2 + spare if rows or spare else 1)
    if screen.is_rich and stage.height > 1:
        screen.shape(stage, rounded(stage.width, stage.height, 4), cloth(board))
    if board.view.winners and stage.height > 1:
        _confetti(ui, screen, stage.inset(2), board)
    top = stage.y + (stage.height - len(rows)) // 2
    for y, row in enumerate(rows, top):
        screen.put_centered(stage, y, f" {row} ", styles.GOLD)
    screen.put_centered(stage, top + len(rows), f"  {headline(board)}  ", styles.CALL)
    return area.below(stage.height + (most_rows > stage.height))


def _words(board: Board) -> str:
    view = board.view
    winners = view.winners
    if not board.is_final:
        return f"ROUND {view.round}"
    if view.seat in winners:
        return "YOU WIN!"
    name = f"{board.names[winners[0]].upper()} WINS" if len(winners) == 1 else ""
    return name if lettering(name) else "GAME OVER"


def _confetti(ui: Ui, screen: Screen, area: Area, board: Board) -> None:
    """It falls for a moment, and then lies still."""
    age = ui.now - board.received if ui.profile.motion and board.clock else _FALLING_SECONDS
    if age < _FALLING_SECONDS:
        screen.redraw_in(_FRAME_SECONDS)
    fallen, random = int(min(age, _FALLING_SECONDS) / _FRAME_SECONDS), Random(0)
    for _ in range(area.width * area.height // _CELLS_FOR_A_SCRAP):
        x, y = random.randrange(area.width), random.randrange(area.height)
        y = (y + fallen // random.choice((1, 2))) % area.height
        screen.put(area.x + x, area.y + y, random.choice("●■◆★·"), random.choice(styles.SEATS))

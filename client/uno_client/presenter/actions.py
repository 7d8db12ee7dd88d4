"""Something that the player can do now, as data. `Presenter.do` does it."""

from collections.abc import Callable
from dataclasses import dataclass

from uno_protocol import Move
from uno_protocol.requests import Request


@dataclass(frozen=True)
class Pick:
    """These listed moves. If they differ in color or target, that is asked next."""

    moves: list[Move]


@dataclass(frozen=True)
class Proceed:
    """Agrees to the rules, or starts the match."""


@dataclass(frozen=True)
class StepReplay:
    moves: int = 0
    rounds: int = 0


@dataclass(frozen=True)
class CloseReplay:
    pass


@dataclass(frozen=True)
class CloseResult:
    pass


@dataclass(frozen=True)
class Ask:
    """Needs a line from the player first. `request` raises ValueError for one that won't do."""

    what: str
    request: Callable[[str], Request]


Effect = Ask | Request | Pick | Proceed | StepReplay | CloseReplay | CloseResult


@dataclass(frozen=True)
class Action:
    name: str  # what the full screen binds its keys to; for a menu's action, what plain mode takes
    label: str
    effect: Effect
    help: str = ""
    detail: str = ""
    warning: str = ""  # what the player should know first
    section: str = ""  # its heading in a long menu
    is_final: bool = False  # it can't be undone, so a person is asked before doing it

    @property
    def moves(self) -> list[Move]:
        return self.effect.moves if isinstance(self.effect, Pick) else []

    @property
    def card(self) -> str | None:
        return self.moves[0].card if self.moves else None

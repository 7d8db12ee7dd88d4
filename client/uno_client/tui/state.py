"""Where the player is in the interface. What they can do there, the presenter says."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..machine.discovery import Game
from ..model.plan import Exit, Plan, Profile
from ..model.session import Session
from ..presenter.presenter import Presenter
from .canvas.screen import Screen

Page = Callable[["Ui", Screen], None]


@dataclass(eq=False)
class Entry:
    """A line being typed. `submit` raises ValueError to keep it open with the reason."""

    label: str
    submit: Callable[[str], object]
    text: str = ""
    help: str = ""
    secret: bool = False
    complete: Callable[[str], tuple[str, Iterable[str]]] = lambda text: ("", ())
    preview: Callable[[str], str] = lambda text: ""
    cancel: Callable[[], object] = lambda: None


@dataclass
class Ui:
    profile: Profile
    finish: Callable[[Plan | Exit], None]  # answers whatever the front end is waiting for
    unicode: bool = True
    is_rich: bool = False  # the terminal has 256 colors
    now: float = 0
    busy: str | None = None  # what is being waited for, before there is a session
    games: list[Game] = field(default_factory=list)
    searching_until: float = 0
    presenter: Presenter | None = None
    pages: list[Page] = field(default_factory=list)  # opened over the session's own screen
    cursors: dict[str, str] = field(default_factory=dict)  # by menu: the item that is selected
    scroll: dict[str, int] = field(default_factory=dict)
    entry: Entry | None = None
    flash: str | None = None
    flash_until: float = 0
    selected: str | None = None  # the card that the player has moved to, in this turn
    quit_key: str = ""  # that asked whether to quit, and quits if it is pressed again
    adjusted_until: float | None = None  # when a setting that was stepped counts as chosen
    deaf_until: float = 0  # until then, a key that would make a move is taken for a stray one

    @property
    def session(self) -> Session | None:
        return self.presenter.session if self.presenter else None

    @property
    def is_listening(self) -> bool:
        return self.now >= self.deaf_until

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.scroll.pop("page", None)

    def close(self) -> None:
        if self.pages:
            self.pages.pop()
        self.scroll.pop("page", None)

    def ask(self, entry: Entry) -> None:
        self.entry = entry

    def tell(self, text: str, seconds: float = 4) -> None:
        self.flash, self.flash_until = text, self.now + seconds

    def hush(self, seconds: float) -> None:
        self.deaf_until = max(self.deaf_until, self.now + seconds)

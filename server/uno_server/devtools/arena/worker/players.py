"""What a match asks of whoever sits in a seat, and the built-in bots' answer."""

from abc import ABC, abstractmethod

from uno_engine.bots import Bot
from uno_engine.core.state import Match, News
from uno_engine.views import events_for, seat_view
from uno_protocol import Move, UnoError, View


class Forfeited(Exception):
    def __init__(self, seat: int, why: str) -> None:
        self.seat, self.why = seat, why


class Player(ABC):
    """Any call may raise Forfeited."""

    @abstractmethod
    async def hear(self, news: News, moved: tuple[int, Move] | None) -> None:
        """After each change to the match: a deal, or else this seat's move."""

    @abstractmethod
    async def choose(self, public: View) -> Move | None:
        """None only if the seat is not among those waited for."""

    def refused(self, error: UnoError) -> None:
        """The move that it chose was not legal. It will be asked again."""
        raise error

    async def leave(self) -> None:  # noqa: B027 (most have nothing to do)
        """The match is over, or has been given up."""


class BuiltInPlayer(Player):
    def __init__(self, match: Match, bot: Bot) -> None:
        self._match, self._bot = match, bot

    async def hear(self, news: News, moved: tuple[int, Move] | None) -> None:
        self._bot.hear(events_for(news, self._bot.seat))

    async def choose(self, public: View) -> Move | None:
        return self._bot.choose(seat_view(self._match, self._bot.seat, public))

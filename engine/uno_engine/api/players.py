"""The built-in bots, at a seat of a game."""

from random import Random

from uno_protocol import Move
from uno_protocol.base.errors import invalid
from uno_protocol.base.text import listed

from ..bots import BOTS
from .arguments import Seed, seed_bytes
from .game import Game


class Bot:
    """It knows only its seat's view and events, and may sit down at any point of the match."""

    def __init__(self, game: Game, seat: int, level: str = "normal", *, seed: Seed = 0) -> None:
        if not isinstance(game, Game):
            raise invalid("game", f"expected a Game, got {game!r}")
        if level not in BOTS:
            raise invalid("level", f"expected {listed(BOTS, 'or')}, got {level!r}")
        self._game, self._seat = game, game._seat(seat)
        random = Random(seed_bytes(seed) + b" seat %d" % self._seat)
        self._bot = BOTS[level](game.rules, self._seat, random)
        self._heard = 0

    def choose(self) -> Move | None:
        """The move that it would make now, without making it. None if the seat has no move, or
        lets a call, a catch or a jump-in go by; never if the seat is in `waiting`."""
        self._bot.hear(self._game.events(self._seat, since=self._heard))
        self._heard = self._game.update_count
        return self._bot.choose(self._game.view(self._seat))

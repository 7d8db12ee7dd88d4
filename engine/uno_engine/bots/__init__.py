"""The bots. They see only a seat's view and events, like any client."""

from .bot import Bot
from .easy import Easy
from .hard import Hard
from .normal import Normal
from .yardstick import Yardstick

BOTS: dict[str, type[Bot]] = {"easy": Easy, "normal": Normal, "hard": Hard, "yardstick": Yardstick}

__all__ = ["BOTS", "Bot"]

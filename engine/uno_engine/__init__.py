"""The rules of UNO: a state and a move give events.

Public: the names below, and `UnoEnv` in `uno_engine.rl`. The rest is the server's own.
"""

from .api.game import Game
from .api.players import Bot

__all__ = ["Bot", "Game"]

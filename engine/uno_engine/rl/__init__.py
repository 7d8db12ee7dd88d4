"""A PettingZoo environment. It needs the extra `rl`, and nothing else in the project imports it."""

try:
    from .env import UnoEnv
except ModuleNotFoundError as error:
    hint = 'Install the extra rl: in a clone of uno-lan, run pip install ".[rl]"'
    raise ModuleNotFoundError(f"{error}. {hint}", name=error.name) from error

__all__ = ["UnoEnv"]

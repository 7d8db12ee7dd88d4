"""The `uno-server` command."""

from .command import main

__all__ = ["main"]

"""Lines typed at a terminal, with editing and completion."""

from collections.abc import Awaitable, Callable
from contextlib import redirect_stdout
from typing import TextIO, cast

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import StdoutProxy
from prompt_toolkit.shortcuts import CompleteStyle

from ..app.asyncio_bridge import in_asyncio, run_as_guest
from ..app.completion import Complete, Completing
from .lines import Interrupted


class PromptLines:
    scripted = False

    def __init__(self, complete: Complete) -> None:
        self._prompt: PromptSession[str] = PromptSession(
            "> ",
            completer=Completing(complete),
            complete_style=CompleteStyle.READLINE_LIKE,
            interrupt_exception=Interrupted,
        )

    async def read(self, *, secret: bool = False) -> str:
        prompt = self._prompt
        if secret:
            prompt = PromptSession("> ", is_password=True, interrupt_exception=Interrupted)
        return await in_asyncio(prompt.prompt_async(set_exception_handler=False))


def run_with_prompt(main: Callable[[], Awaitable[str | None]]) -> str | None:
    """What is printed meanwhile appears above the line being typed."""
    with StdoutProxy(sleep_between_writes=0.02) as proxy, redirect_stdout(cast(TextIO, proxy)):
        return run_as_guest(main)

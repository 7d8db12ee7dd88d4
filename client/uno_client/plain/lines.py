"""Raw lines in and out, for pipes and dumb terminals."""

import io
import signal
import sys
from contextlib import nullcontext, suppress
from typing import Protocol

import trio

from uno_protocol.base.text import printable

from ..machine.terminal import unechoed

_LONGEST_LINE = 4096


class Interrupted(Exception):
    """Ctrl-C."""


class Lines(Protocol):
    scripted: bool  # the input is no person's, so answers may come before their questions

    async def read(self) -> str:
        """Raises EOFError or Interrupted."""

    async def read_secret(self, question: str) -> str:
        """The same, and what is typed is not shown."""


def say(text: str) -> None:
    print(printable(text), flush=True)


class RawLines:
    def __init__(self, nursery: trio.Nursery) -> None:
        self.scripted = not sys.stdin.isatty()
        self._nursery = nursery
        # Not sys.stdin itself: a thread left waiting on its lock would hold up the exit.
        self._stream = io.FileIO(sys.stdin.fileno(), closefd=False)
        self._send, self._receive = trio.open_memory_channel[str | Exception](0)
        self._is_reading = False
        if not self.scripted:
            nursery.start_soon(self._read_interrupts)

    async def read(self) -> str:
        # Never ahead of the question, since the next line may be one that must not be echoed.
        if not self._is_reading:
            self._is_reading = True
            self._nursery.start_soon(self._read_line)
        line = await self._receive.receive()
        self._is_reading = isinstance(line, Interrupted)  # which leaves the thread waiting
        if isinstance(line, Exception):
            raise line
        return line

    async def read_secret(self, question: str) -> str:
        with nullcontext() if self.scripted else unechoed():
            say(question)
            return await self.read()

    async def _read_line(self) -> None:
        data = b""
        with suppress(OSError):
            data = await trio.to_thread.run_sync(self._next_line, abandon_on_cancel=True)
        text = data.decode(sys.stdin.encoding, "replace").rstrip("\r\n")
        await self._send.send(text if data else EOFError())

    def _next_line(self) -> bytes:
        """The end of an overlong line is dropped, or it would pass for the next line."""
        line = rest = self._stream.readline(_LONGEST_LINE)
        while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
            rest = self._stream.readline(_LONGEST_LINE)
        return line

    async def _read_interrupts(self) -> None:
        with trio.open_signal_receiver(signal.SIGINT) as signals:
            async for _ in signals:
                await self._send.send(Interrupted())

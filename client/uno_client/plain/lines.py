"""Raw lines in and out, for pipes and dumb terminals."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Protocol

import trio

from uno_protocol.base.text import printable

_LONGEST_LINE = 4096


class Interrupted(Exception):
    """Ctrl-C."""


class Lines(Protocol):
    scripted: bool  # the input is no person's, so answers may come before their questions

    async def read(self, *, secret: bool = False) -> str:
        """Raises EOFError or Interrupted."""


def say(text: str) -> None:
    print(printable(text), flush=True)


@contextmanager
def _unechoed() -> Iterator[None]:
    if sys.platform == "win32":  # where a console is never dumb
        yield
        return
    import termios

    before = termios.tcgetattr(sys.stdin)
    modes = before[3] & ~termios.ECHO | termios.ECHONL
    termios.tcsetattr(sys.stdin, termios.TCSANOW, [*before[:3], modes, *before[4:]])
    try:
        yield
    finally:
        with suppress(termios.error):  # after a hang-up
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


class RawLines:
    def __init__(self, nursery: trio.Nursery) -> None:
        self.scripted = not sys.stdin.isatty()
        self._send, self._receive = trio.open_memory_channel[str | Exception](0)
        nursery.start_soon(self._read_lines)
        if not self.scripted:
            nursery.start_soon(self._read_interrupts)

    async def read(self, *, secret: bool = False) -> str:
        with _unechoed() if secret and not self.scripted else nullcontext():
            line = await self._receive.receive()
        if isinstance(line, Exception):
            raise line
        return line

    async def _read_lines(self) -> None:
        # Not sys.stdin itself: a thread left waiting on its lock would hold up the exit.
        stream = io.FileIO(sys.stdin.fileno(), closefd=False)
        try:
            while data := await trio.to_thread.run_sync(
                stream.readline, _LONGEST_LINE, abandon_on_cancel=True
            ):
                await self._send.send(data.decode(sys.stdin.encoding, "replace").rstrip("\r\n"))
        except OSError:
            pass
        while True:
            await self._send.send(EOFError())

    async def _read_interrupts(self) -> None:
        with trio.open_signal_receiver(signal.SIGINT) as signals:
            async for _ in signals:
                await self._send.send(Interrupted())

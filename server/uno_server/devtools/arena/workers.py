"""The arena's end of a worker process: starting it, giving it a match, and finding it dead."""

import os
import subprocess
import sys
from contextlib import suppress

import msgspec
import psutil
import trio

from .crashes import place_in
from .jobs import NOBODY, Forfeit, Job, Outcome, Scratch

_MAIN = f"{__package__}.worker"
_TRIES = 3
_CLOSING_SECONDS = 1


class Worker:
    """It is started when first needed, and again after a bot has taken it down."""

    def __init__(self, scratch: Scratch) -> None:
        self.scratch = scratch
        self._process: trio.Process | None = None

    async def play(self, job: Job) -> Outcome:
        # The watchdog may also end a worker that was only frozen, as by a laptop's sleep.
        for _ in range(_TRIES):
            self._process = self._process or await self._start()
            if reply := await _ask(self._process, msgspec.json.encode(job) + b"\n"):
                outcome: Outcome = msgspec.json.decode(reply, type=Outcome)
                return outcome
            status = await self._process.wait()
            await self.close()
            last_words = self.scratch.last_words.read_text(errors="replace")
            if (seat := self.scratch.thinking.read_bytes()[0]) != NOBODY:
                return Forfeit(seat, _cause(last_words, status) + place_in(last_words))
        raise RuntimeError(f"A worker of the arena ended with status {status}.\n{last_words}")

    async def _start(self) -> trio.Process:
        self.scratch.thinking.write_bytes(bytes([NOBODY]))
        with self.scratch.last_words.open("wb") as last_words:
            return await trio.lowlevel.open_process(
                # With -P, a file in the current folder can't take the place of a library.
                [sys.executable, "-P", "-m", _MAIN, str(self.scratch.folder)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=last_words,
                # Or else a bot that goes through a set would play differently in each worker.
                env={"PYTHONHASHSEED": "0"} | dict(os.environ),
            )

    async def close(self) -> None:
        """Ends it, with whatever it has started."""
        process, self._process = self._process, None
        if process is None:
            return
        assert process.stdin and process.stdout
        with trio.CancelScope(shield=True):
            await process.stdin.aclose()
            with trio.move_on_after(_CLOSING_SECONDS):
                await process.wait()
            if process.returncode is None:
                _kill_descendants(process.pid)
                process.kill()
                await process.wait()
            await process.stdout.aclose()


async def _ask(process: trio.Process, line: bytes) -> bytes | None:
    assert process.stdin and process.stdout
    reply = b""
    with suppress(trio.BrokenResourceError):
        await process.stdin.send_all(line)
        async for data in process.stdout:
            if (reply := reply + data).endswith(b"\n"):
                return reply
    return None


def _cause(last_words: str, status: int) -> str:
    if last_words.startswith("Timeout ("):
        return "It made no legal move in time."
    return f"It ended its process, with status {status}."


def _kill_descendants(pid: int) -> None:
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()

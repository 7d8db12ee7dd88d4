"""The log on standard error. A thread writes it, so a terminal that is stuck holds up no game."""

import logging
import sys
import threading
from contextlib import suppress
from queue import Full, Queue

from uno_protocol.base.text import printable

from ..net import trace

_BACKLOG = 100_000


class _Handler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._lines: Queue[str | None] = Queue(_BACKLOG)
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage() if record.name == trace.log.name else self.format(record)
        lines = text.split("\n") if record.exc_info else [text]
        with suppress(Full):
            self._lines.put_nowait("".join(f"{printable(line)}\n" for line in lines))

    def _write(self) -> None:
        # Unbuffered, so that a stuck write holds no lock that the interpreter needs to exit.
        with open(sys.stderr.fileno(), "wb", buffering=0, closefd=False) as stream:
            while line := self._lines.get():
                with suppress(OSError):
                    stream.write(line.encode(sys.stderr.encoding, "backslashreplace"))

    def close(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(None)
        self._writer.join(timeout=1)
        super().close()


def start_logging() -> None:
    logging.basicConfig(level=logging.INFO, handlers=[_Handler()])
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)

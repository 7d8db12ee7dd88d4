"""One client's connection: its bounded way out, and how it ends."""

import logging
from contextlib import suppress

import trio

from . import limits
from .link import Link

log = logging.getLogger(__name__)

BROKEN = (OSError, trio.ClosedResourceError)
_FAREWELL_SECONDS = 2


class Connection:
    __slots__ = (
        "_backlog",
        "_finishing",
        "_flushed",
        "_nursery",
        "address",
        "allowance",
        "link",
        "number",
        "queued",
        "reading",
    )

    def __init__(self, link: Link, address: str, number: int, nursery: trio.Nursery) -> None:
        self.link = link
        self.address = address
        self.number = number
        self.allowance = limits.Allowance()
        self.reading = trio.CancelScope()  # cancelled to end the connection
        self.queued = 0  # bytes posted, and not yet taken by the socket
        self._backlog = bytearray()
        self._flushed = trio.Event()  # set when nothing more will go out
        self._finishing = False
        self._nursery = nursery

    @property
    def congested(self) -> bool:
        """Whether much is waiting on the disk, which is no fault of the client's."""
        return self.queued - len(self._backlog) > limits.UNSAVED_BYTES

    def write(self, data: bytes) -> None:
        """Sends queued bytes at once. Only what does not fit needs a task."""
        if self._backlog:
            self._backlog += data
            if len(self._backlog) > limits.QUEUED_BYTES:
                self._drop()
            return
        try:
            sent = self.link.send_nowait(data)
        except Exception as error:
            self._fail(error)
            return
        self._sent(sent)
        if sent < len(data):
            self._backlog += data[sent:]
            self._nursery.start_soon(self._write_backlog)

    async def _write_backlog(self) -> None:
        try:
            while self._backlog:
                with trio.fail_after(limits.STALLED_SECONDS):
                    await self.link.wait_writable()
                sent = self.link.send_nowait(self._backlog)
                del self._backlog[:sent]
                self._sent(sent)
        except trio.TooSlowError:
            self._drop()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, BROKEN):
            log.exception("A fault while writing to %s.", self.address)
        self._break()

    def _sent(self, size: int) -> None:
        self.queued -= size
        if self._finishing and not self.queued:
            self._flushed.set()

    def _drop(self) -> None:
        if not self.reading.cancel_called:
            log.warning("Dropped a client at %s that had stopped reading.", self.address)
        self._break()

    def _break(self) -> None:
        self.reading.cancel()
        self.link.close()
        self._backlog.clear()
        self._flushed.set()

    async def finish(self) -> None:
        """Lets the last frames out. Closing with input unread would reset the connection and could
        take an error away with it, so the rest is read first."""
        self._finishing = True
        with trio.move_on_after(_FAREWELL_SECONDS), suppress(*BROKEN):
            if self.queued:
                await self._flushed.wait()
            self.link.send_eof()
            while await self.link.receive():
                pass

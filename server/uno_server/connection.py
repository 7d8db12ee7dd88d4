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
        "_flushed",
        "_nursery",
        "address",
        "allowance",
        "ending",
        "held",
        "link",
        "number",
        "reading",
    )

    def __init__(self, link: Link, address: str, number: int, nursery: trio.Nursery) -> None:
        self.link = link
        self.address = address
        self.number = number
        self.allowance = limits.Allowance()
        self.reading = trio.CancelScope()
        self.ending = False
        self.held = 0  # bytes that the post holds until what they say is stored
        self._backlog = bytearray()  # those that the socket has not taken yet
        self._flushed: trio.Event | None = None  # wakes `finish`
        self._nursery = nursery

    @property
    def congested(self) -> bool:
        """Whether much is waiting on the disk, which is no fault of the client's."""
        return self.held > limits.UNSAVED_BYTES

    def stop_reading(self) -> None:
        self.ending = True
        self.reading.cancel()

    def write(self, data: bytes) -> None:
        """Sends held bytes at once. Only what does not fit needs a task."""
        size = len(data)
        self.held -= size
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
        if sent < size:
            self._backlog += data[sent:]
            self._nursery.start_soon(self._write_backlog)
        elif self._flushed is not None:
            self._flushed.set()

    async def _write_backlog(self) -> None:
        try:
            while self._backlog:
                with trio.fail_after(limits.STALLED_SECONDS):
                    await self.link.wait_writable()
                del self._backlog[: self.link.send_nowait(self._backlog)]
            if self._flushed is not None:
                self._flushed.set()
        except trio.TooSlowError:
            self._drop()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, BROKEN):
            log.exception("A fault while writing to %s.", self.address)
        self._break()

    def _drop(self) -> None:
        if not self.ending:
            log.warning("Dropped a client at %s that had stopped reading.", self.address)
        self._break()

    def _break(self) -> None:
        self.stop_reading()
        self.link.close()
        self._backlog.clear()
        if self._flushed is not None:
            self._flushed.set()

    async def finish(self) -> None:
        """Lets the last frames out. Closing with input unread would reset the connection and could
        take an error away with it, so the rest is read first."""
        with trio.move_on_after(_FAREWELL_SECONDS), suppress(*BROKEN):
            while self.held or self._backlog:
                self._flushed = trio.Event()
                await self._flushed.wait()
            self.link.send_eof()
            while await self.link.receive():
                pass

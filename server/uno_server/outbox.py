"""Write, then tell: the one way out for frames, which wait here for the commit of what they say."""

import logging
import math
import sqlite3
from collections.abc import Callable

import trio

from uno_protocol.messages import Message, Notice
from uno_protocol.wire.codec import encode

from .config import limits
from .net.connection import Connection
from .net.trace import trace_sent
from .storage.documents import Batch
from .storage.store import Store

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_UNSAVED_STEPS = 50_000  # past this, replays get gaps; tables are still saved whole
_UNSAVED_MATCHES = 5_000


Mail = dict[Connection, bytes]


class Post:
    """While one batch is being committed the next one gathers, so a busy server commits many
    tables' moves at once, and sends each connection all its frames in one call."""

    def __init__(self, store: Store, announce: Callable[[Notice], None], *, trace: bool) -> None:
        self.warning: Notice | None = None  # while nothing is being saved
        self.is_saving = False  # waiting for the disk
        self.closed = trio.Event()
        self._store = store
        self._announce = announce
        self._trace = trace
        self._batch = Batch()
        self._mail: Mail = {}
        self._leaving: Mail = {}  # once the batch being committed is stored
        self._has_work = False  # which `run` has been woken for, or `release` will see to
        self._work = trio.Event()
        self._awaiting_delivery = trio.lowlevel.ParkingLot()
        self._began = -math.inf  # the latest commit
        self._quiet_at = -math.inf  # never, while a commit is under way or has failed
        self._unsaved: Batch | None = None
        self._retry_at = math.inf
        self._damaged = False
        self._closing = False
        if store.unwritable:
            self._warn(store.unwritable, "Fix that, and restart the server.")

    def changes(self) -> Batch:
        """The batch to add changes to. No frame sent from now on leaves before it is stored."""
        if not self._has_work:
            self._wake()
        return self._batch

    def send(self, connection: Connection, message: Message) -> None:
        self.send_frames({connection: encode(message)})

    def send_frames(self, frames: Mail) -> None:
        if self._trace:
            trace_sent(frames)
        if self._mail.keys().isdisjoint(frames):
            self._mail |= frames
        else:
            for connection, frame in frames.items():
                self._mail[connection] = self._mail.get(connection, b"") + frame
        if not self._has_work:
            self._wake()

    def _wake(self) -> None:
        self._has_work = True
        self._work.set()

    def send_early(self, connection: Connection, message: Message) -> None:
        """For a message that tells nothing stored: it need not wait for a slow disk."""
        idle = not self.waiting_for(connection)
        self.send(connection, message)
        if idle:
            connection.write(self._mail.pop(connection))

    def waiting_for(self, connection: Connection) -> int:
        """The bytes that wait for a commit, which is no fault of the client's."""
        return len(self._mail.get(connection, b"")) + len(self._leaving.get(connection, b""))

    def is_congested(self, connection: Connection) -> bool:
        return self.waiting_for(connection) > limits.UNSAVED_BYTES

    async def wait_for_delivery(self) -> None:
        """Until the next commit is over, and its frames have been sent."""
        await self._awaiting_delivery.park()

    def hold(self) -> bool:
        """True if the server is quiet, so that no other move is likely to share the next commit.
        The caller must then `release` before it next waits."""
        if self._has_work or (now := trio.current_time()) < self._quiet_at:
            return False
        self._began, self._has_work = now, True  # so that nothing wakes `run`
        return True

    def release(self) -> None:
        """Stores and sends what came since `hold`: if it can, without a turn of the event loop."""
        try:
            if self._batch and self._store.write_at_once(self._batch):
                self._take()
                self._deliver()
        except Exception:
            log.exception("A fault while saving a move.")
        if self._has_work:
            self._work.set()

    def close(self) -> None:
        """Sets `closed` once all that is waiting has been stored and sent. Nothing later is."""
        self._closing = True
        self._wake()

    async def run(self) -> None:
        while not self.closed.is_set():
            if self._unsaved:
                with trio.move_on_at(self._retry_at):
                    await self._work.wait()
            else:
                await self._work.wait()
            self._work, self._began, self._quiet_at = trio.Event(), trio.current_time(), math.inf
            batch, last = self._take(), self._closing
            if batch or self._unsaved:
                self.is_saving = True
                await self._save(batch)
                self.is_saving = False
            self._deliver()
            self._awaiting_delivery.unpark_all()
            if last:
                self.closed.set()

    def _take(self) -> Batch:
        batch, self._leaving = self._batch, self._mail
        self._batch, self._mail, self._has_work = Batch(), {}, False
        return batch

    def _deliver(self) -> None:
        for connection, frames in self._leaving.items():
            connection.write(frames)
        self._leaving = {}
        if not (self._unsaved or self._damaged or self._closing):
            # The server is quiet once it has had nothing to post for as long as this took.
            self._quiet_at = 2 * trio.current_time() - self._began

    async def _save(self, batch: Batch) -> None:
        if self._damaged:
            return
        if self._unsaved:
            self._unsaved.absorb(batch)
            batch = self._unsaved
            batch.trim(_UNSAVED_STEPS, _UNSAVED_MATCHES)
            if trio.current_time() < self._retry_at and not self._closing:
                return
        try:
            await self._store.write(batch)
        except sqlite3.OperationalError as error:
            self._unsaved, self._retry_at = batch, trio.current_time() + _RETRY_SECONDS
            if not self.warning:
                self._warn(error, "Saving starts again by itself once the disk can be written.")
        except Exception as error:
            self._unsaved, self._damaged = None, True
            self._warn(error, "The database is left as it is: restore a backup, and restart.")
        else:
            if self._unsaved:
                self._unsaved = self.warning = None
                log.info("Saving to %s works again.", self._store.path)
                self._announce(Notice("saving", "The server is saving games again."))

    def _warn(self, cause: object, advice: str) -> None:
        log.warning("Games are not being saved to %s: %s. %s", self._store.path, cause, advice)
        self.warning = Notice(
            "not_saving",
            f"This game is not being saved ({cause}). Play goes on, but a crash would lose it.",
        )
        self._announce(self.warning)

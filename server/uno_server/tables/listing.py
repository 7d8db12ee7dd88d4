"""The list of tables, in pages, and keeping those who watch it up to date."""

from itertools import chain, islice

import trio

from uno_protocol.messages import Tables
from uno_protocol.wire.codec import encode
from uno_protocol.wire.frames import MAX_SERVER_FRAME

from ..config import limits
from ..net.connection import Connection
from ..outbox import Outbox
from . import dialects
from .alarm import Alarm
from .table import Table

_PUSH_SECONDS = 0.5
_LONGEST_ID = 2**63


class Listing:
    def __init__(self, nursery: trio.Nursery, outbox: Outbox) -> None:
        self._outbox = outbox
        # Kept apart, so that a page costs the same however many tables there are.
        self._open: dict[int, Table] = {}
        self._playing: dict[int, Table] = {}
        self._watchers: dict[Connection, bytes] = {}  # each with the last page pushed to it
        self._push = Alarm(nursery, self._tell_watchers)

    def update(self, table: Table) -> None:
        for group, belongs in ((self._open, not table.live), (self._playing, table.live)):
            if belongs and table.people:
                group[table.state.id] = table
            else:
                group.pop(table.state.id, None)
        if self._watchers:
            self._push.set_by(trio.current_time() + _PUSH_SECONDS)

    def page(self, viewer: Connection, offset: int) -> Tables:
        total = len(self._open) + len(self._playing)
        tables = chain(reversed(self._open.values()), reversed(self._playing.values()))
        start = min(offset, total)
        infos = [
            dialects.table_info(table.info(), describes=viewer.describes)
            for table in islice(tables, start, start + limits.TABLES_PER_PAGE)
        ]
        while len(encode(Tables(infos, total, re=_LONGEST_ID))) > MAX_SERVER_FRAME:
            del infos[len(infos) // 2 :]
        return Tables(infos, total)

    def watch(self, connection: Connection, *, on: bool) -> None:
        if on:
            self._watchers[connection] = b""
        else:
            self._watchers.pop(connection, None)

    async def _tell_watchers(self) -> None:
        pages: dict[bool, bytes] = {}  # by what tells watchers apart
        behind = {}
        for watcher, last in self._watchers.items():
            if (kind := watcher.describes) not in pages:
                pages[kind] = encode(self.page(watcher, 0))
            if pages[kind] != last:
                behind[watcher] = pages[kind]
        self._watchers |= behind
        self._outbox.send_frames(behind)
        await self._outbox.flush()  # so that pages don't pile up behind a slow disk

"""One client's conversation: frames become requests, and each request gets its reply."""

import logging
import math
from typing import TYPE_CHECKING

import trio
from msgspec.structs import replace

from uno_protocol import UnoError
from uno_protocol import messages as m
from uno_protocol import requests as r
from uno_protocol.base.errors import CLOSING_CODES, not_allowed
from uno_protocol.wire.frames import MAX_CLIENT_FRAME, FrameReader, unpack
from uno_protocol.wire.validation import parse_request, request_id

from ..config import limits
from ..net.connection import BROKEN, Connection
from ..net.trace import trace_received
from ..tables.players import Player
from . import password
from .lobby_requests import go_to_table, look_up
from .table_requests import handle_at_table

if TYPE_CHECKING:
    from .server import Server

log = logging.getLogger(__name__)

# A client that sends many frames at once gets a slice of time, and then rests for thrice as long.
_SLICE_SECONDS = 0.001
_REST = 3


class Conversation:
    __slots__ = ("_patience", "connection", "player", "post", "server")

    def __init__(self, server: "Server", connection: Connection) -> None:
        self.server = server
        self.post = server.post
        self.connection = connection
        self.player: Player | None = None
        self._patience = trio.move_on_after(limits.HELLO_SECONDS)

    async def run(self) -> None:
        """Returns when the client has gone, or has been given an error that closes."""
        try:
            with self.connection.reading, self._patience:
                await self._read()
            if self._patience.cancelled_caught:
                late = "The rest of a frame" if self.player else "A whole hello"
                hint = "Is the length before it 4 bytes, big-endian, and of the body alone?"
                self.refuse(UnoError("too_slow", f"{late} did not come in time. {hint}"))
        except UnoError as error:
            self.refuse(error)
        except BROKEN:
            pass

    async def _read(self) -> None:
        connection, reader = self.connection, FrameReader(MAX_CLIENT_FRAME)
        is_timed = True  # a deadline runs: for `hello`, or the rest of a frame
        while data := await connection.link.receive():
            count, began = 0, None
            for body in reader.bodies(data):
                if count or self.post.is_saving:  # or else nothing can have piled up
                    began = await self._hold_back(began)
                if connection.ending:
                    return
                count += 1
                await self._answer(body)
            if (is_timed or reader.in_frame) and self.player:
                if not reader.in_frame:
                    self._patience.deadline = math.inf
                elif count or not is_timed:  # a new frame has begun
                    self._patience.deadline = trio.current_time() + limits.FRAME_SECONDS
                is_timed = reader.in_frame

    async def _hold_back(self, began: float | None) -> float:
        """Waits while much is held for this client, or if the slice of time that `began` then is
        used up. Says when the current slice began."""
        if began is not None and (spent := trio.current_time() - began) > _SLICE_SECONDS:
            await trio.sleep(_REST * min(spent, 10 * _SLICE_SECONDS))
            began = None
        while self.post.is_congested(self.connection):
            await self.post.wait_for_delivery()
            began = None
        return trio.current_time() if began is None else began

    async def _answer(self, body: bytearray) -> None:
        frame = unpack(body)
        if self.server.settings.trace:
            trace_received(self.connection.number, frame)
        request = None
        try:
            request = parse_request(frame)
            if type(request) is r.MakeMove and self.player:
                self._move(self.player, request)
            else:
                await self._handle(request)
        except UnoError as error:
            self.refuse(self._charged(error, request), request_id(frame))
        except Exception:
            log.exception("A fault while handling a request of type %s.", type(request).__name__)
            fault = UnoError("internal", "The server failed at that request. Its log says why.")
            self.refuse(self._charged(fault, request), request_id(frame))

    def _move(self, player: Player, request: r.MakeMove) -> None:
        is_held = self.post.hold()
        try:
            handle_at_table(player, request)
            self._confirm(request)
        finally:
            if is_held:
                self.post.release()

    def _charged(self, error: UnoError, request: r.Request | None) -> UnoError:
        """Counts a refusal against the client, unless it only lost a race."""
        # A call may be too late, and a move may cross a pause on the wire.
        paused = self.player and self.player.table and self.player.table.state.paused
        raced = isinstance(request, r.MakeMove) and (request.move.is_call or paused)
        if raced or error.code in ("stale", "rate_limited") or error.code in CLOSING_CODES:
            return error
        try:
            self.connection.allowance.spend(limits.REFUSED)
        except UnoError as limited:
            return limited
        return error

    def refuse(self, error: UnoError, re: int | None = None) -> None:
        versions = list(r.VERSIONS) if error.code == "unsupported_version" else None
        reply = m.Error(error.code, error.message, error.field, error.retry_ms, versions, re=re)
        self.post.send(self.connection, reply)
        if error.code in CLOSING_CODES:
            self.connection.stop_reading()

    def _confirm(self, request: r.Request) -> None:
        if request.id is not None:
            self.post.send(self.connection, m.Ok(re=request.id))

    async def _handle(self, request: r.Request) -> None:
        server, connection = self.server, self.connection
        if isinstance(request, r.Ping) and self.player:
            self.post.send_early(connection, m.Pong(re=request.id))
            return
        connection.allowance.spend(limits.CHAT if isinstance(request, r.Say) else limits.LOBBY)
        if isinstance(request, r.GetInfo):
            self.post.send_early(connection, replace(server.info(), re=request.id))
        elif isinstance(request, r.Hello):
            await self._greet(request)
        elif isinstance(request, r.StopServer):
            key = server.settings.stop_key
            if not (key and password.matches(request.key, key)):
                raise not_allowed("That is not this server's stop key.")
            self._confirm(request)
            server.stop()
        elif self.player is None:
            raise UnoError("hello_required", "Send hello first, with versions and a name.")
        elif isinstance(request, r.ListMatches | r.GetMatch | r.GetLeaderboard):
            self.post.send(connection, replace(await look_up(server.store, request), re=request.id))
        elif isinstance(request, r.ListTables):
            server.lobby.watch(connection, on=request.watch and not self.player.table)
            self.post.send_frames({connection: server.lobby.page(request.offset, request.id)})
        elif isinstance(request, r.CreateTable | r.JoinTable):
            go_to_table(server.lobby, server.settings, self.player, request)
            server.lobby.watch(connection, on=False)
            self._confirm(request)
        else:
            handle_at_table(self.player, request)
            self._confirm(request)

    async def _greet(self, hello: r.Hello) -> None:
        if self.player:
            raise not_allowed("This connection has said hello already.")
        # Waiting in line for the password to be checked is not the client's slowness.
        left = self._patience.deadline - trio.current_time()
        self._patience.deadline = math.inf
        try:
            await self.server.gate.check(self.connection.address, hello.password)
        finally:
            self._patience.deadline = trio.current_time() + left
        player = self.server.players.with_token(hello.token) if hello.token else None
        resumed, token = player is not None, hello.token or ""
        if player is None:
            player, token = self.server.players.register(hello.name)
        version = max(set(hello.versions) & set(r.VERSIONS))
        table = player.table.state.id if player.table else None
        welcome = m.Welcome(version, player.name, token, resumed, table, re=hello.id)
        self.post.send(self.connection, welcome)
        self.server.attach(self, player)

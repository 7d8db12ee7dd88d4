"""One TCP connection to a server, as typed messages."""

from collections import deque

import trio

from uno_protocol import UnoError
from uno_protocol.base.address import Address
from uno_protocol.base.errors import FrameError
from uno_protocol.messages import Error, Info, Message, Table
from uno_protocol.requests import GetInfo, Request
from uno_protocol.wire.codec import encode, parse_message
from uno_protocol.wire.frames import MAX_SERVER_FRAME, FrameReader

from .consistency import Nonsense, fault_in
from .unreachable import why_unreachable

_CONNECT_SECONDS = 5


def as_exception(error: Error) -> UnoError:
    return UnoError(error.code, error.message, field=error.field, retry_ms=error.retry_ms)


class Wire:
    """Every call raises ConnectionError, with a message for people, once the server is gone."""

    def __init__(self, stream: trio.abc.Stream, address: Address) -> None:
        self.address = address
        self._stream = stream
        self._reader = FrameReader(MAX_SERVER_FRAME)
        self._received: deque[Message] = deque()
        self._speaks_uno = False

    @classmethod
    async def open(cls, address: Address) -> "Wire":
        try:
            with trio.fail_after(_CONNECT_SECONDS):
                return cls(await trio.open_tcp_stream(*address), address)
        except (OSError, UnicodeError, trio.TooSlowError) as error:
            raise ConnectionError(why_unreachable(address, error)) from None

    async def send(self, frame: bytes) -> None:
        try:
            await self._stream.send_all(frame)
        except trio.BrokenResourceError:
            raise self._lost() from None

    async def receive(self) -> Message:
        while not self._received:
            try:
                if not (data := await self._stream.receive_some()):
                    raise self._lost()
                self._received += filter(None, map(parse_message, self._reader.feed(data)))
            except trio.BrokenResourceError:
                raise self._lost() from None
            except FrameError as error:
                if self._speaks_uno:
                    raise Nonsense(f"{self.address}: {error.message}") from None
                raise self._stranger() from None
        self._speaks_uno = True
        return self._received.popleft()

    def check(self, message: Message, request: Request | None, table: Table | None) -> None:
        """Raises Nonsense unless the message fits its request, and the table as last told."""
        if fault := fault_in(message, request, table):
            raise Nonsense(f"The server at {self.address} makes no sense: {fault}.")

    async def ask(self, request: Request, seconds: float) -> Message:
        """For the time before `welcome`, when nothing is pushed. Raises UnoError for a refusal."""
        with trio.move_on_after(seconds):
            await self.send(encode(request))
            reply = await self.receive()
            if isinstance(reply, Error):
                raise as_exception(reply)
            self.check(reply, request, None)
            return reply
        raise self._stranger()

    async def info(self) -> Info:
        info = await self.ask(GetInfo(), _CONNECT_SECONDS)
        assert isinstance(info, Info)
        return info

    async def aclose(self) -> None:
        await trio.aclose_forcefully(self._stream)

    def _lost(self) -> ConnectionError:
        return ConnectionError(f"The connection to {self.address} was lost.")

    def _stranger(self) -> ConnectionError:
        return ConnectionError(
            f"{self.address} does not answer like an UNO server. Check the port."
        )


async def probe(address: Address, seconds: float = 1.5) -> Info | None:
    """What the server at an address says of itself, if there is one."""
    with trio.move_on_after(seconds):
        try:
            wire = await Wire.open(address)
            try:
                return await wire.info()
            finally:
                await wire.aclose()
        except (ConnectionError, UnoError):
            pass
    return None

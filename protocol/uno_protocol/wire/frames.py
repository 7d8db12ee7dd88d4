"""Framing without I/O: bytes in, maps out, and back."""

import struct
from collections.abc import Iterator
from typing import Any, NoReturn

import msgpack

from ..base.errors import FrameError

MAX_CLIENT_FRAME = 16 * 1024
MAX_SERVER_FRAME = 1024 * 1024
MAX_DEPTH = 16

Map = dict[str, Any]

_HOW = "A frame is a 4-byte big-endian length, then one msgpack map."
HTTP_STARTS = (b"GET ", b"POST", b"HEAD", b"PUT ", b"OPTI", b"DELE", b"PATC", b"CONN", b"PRI ")
LENGTH = struct.Struct(">I")
_SMALL = 256


def pack_frame(value: Map) -> bytes:
    body: bytes = msgpack.packb(value)
    return LENGTH.pack(len(body)) + body


class FrameReader:
    """Takes bytes in any pieces, and gives the maps that they hold. Raises only FrameError."""

    __slots__ = ("_buffer", "_limit")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._buffer = bytearray()

    @property
    def in_frame(self) -> bool:
        """Whether the bytes so far stop in the middle of a frame."""
        return bool(self._buffer)

    def feed(self, data: bytes | bytearray) -> Iterator[Map]:
        """The data is taken in once the first frame is asked for."""
        buffer = self._buffer
        buffer += data
        while len(buffer) >= 4:
            [length] = LENGTH.unpack_from(buffer)
            if length > self._limit:
                raise FrameError(self._diagnose(bytes(buffer[:4]), length))
            if len(buffer) < (end := 4 + length):
                return
            body = buffer[4:end]
            del buffer[:end]
            yield unpack(body)

    def _diagnose(self, header: bytes, length: int) -> str:
        too_long = f"A length of {length} bytes is over the limit of {self._limit}."
        if int.from_bytes(header, "little") <= self._limit:
            return f"{too_long} Is it little-endian? {_HOW}"
        if header.lstrip()[:1] in (b"{", b"["):
            return f"This looks like JSON. {_HOW}"
        if header in (*HTTP_STARTS, b"HTTP"):
            return f"This looks like HTTP, but UNO runs on plain TCP. {_HOW}"
        if header.startswith(b"\x16\x03"):
            return f"This looks like TLS, but UNO runs on plain TCP. {_HOW}"
        if 0x81 <= header[0] <= 0x8F:
            return f"This looks like msgpack with no length before it. {_HOW}"
        return too_long


def unpack(body: bytearray) -> Map:
    size = len(body)
    try:
        if size > _SMALL:
            # An array's header alone makes the unpacker allocate. Skipping allocates nothing,
            # and proves that every header is backed by data.
            probe = msgpack.Unpacker(max_buffer_size=size)
            probe.feed(body)
            probe.skip()
        value = msgpack.unpackb(
            body, max_array_len=size, max_map_len=size // 2, max_ext_len=0, ext_hook=_refuse_ext
        )
    except msgpack.StackError:
        raise _too_deep() from None
    except (ValueError, TypeError, msgpack.UnpackException):
        wanted = "exactly one msgpack value, with UTF-8 strings, string keys and no extension types"
        raise _is_not(body, wanted) from None
    if type(value) is not dict:
        raise _is_not(body, "a map")
    _check_shape(value, 1)
    return value


def _check_shape(container: Map | list[Any], depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(container, dict):
        for key in container:
            if type(key) is not str:
                raise FrameError("A map's keys must be msgpack strings, not binary.")
    for item in container.values() if isinstance(container, dict) else container:
        if type(item) is dict or type(item) is list:
            _check_shape(item, depth + 1)


def _is_not(body: bytearray, wanted: str) -> FrameError:
    problem = "looks like JSON" if body.startswith((b"{", b"[")) else f"is not {wanted}"
    return FrameError(f"The frame's body {problem}. {_HOW}")


def _too_deep() -> FrameError:
    return FrameError(f"The frame is nested more than {MAX_DEPTH} levels deep.")


def _refuse_ext(code: int, data: bytes) -> NoReturn:
    raise ValueError(code)

"""`--trace`: every frame as a line of JSON, with secrets masked."""

import json
import logging
import math
import time

from uno_protocol.wire.frames import MAX_SERVER_FRAME, FrameReader, Map
from uno_protocol.wire.validation import SECRET_FIELDS

from .connection import Connection

log = logging.getLogger(__name__)


def as_json(value: object) -> str:
    """ASCII only, so that no client's text can act on the terminal that shows it."""
    return json.dumps(_masked(value), ensure_ascii=True).replace("\x7f", "\\u007f")


def trace_received(connection: int, frame: Map) -> None:
    _trace(connection, "client", frame)


def trace_sent(mail: dict[Connection, bytes]) -> None:
    for connection, data in mail.items():
        for frame in FrameReader(MAX_SERVER_FRAME).feed(data):
            _trace(connection.number, "server", frame)


def _trace(connection: int, sender: str, frame: Map) -> None:
    line = {"time": round(time.time(), 3), "connection": connection, "from": sender, "frame": frame}
    log.info("%s", as_json(line))


def _masked(value: object) -> object:
    if isinstance(value, dict):
        return {
            key: "***" if key.lower() in SECRET_FIELDS and item is not None else _masked(item)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_masked(item) for item in value]
    if isinstance(value, bytes):
        return f"({len(value)} bytes of binary data)"
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value

"""Typed messages to frames, and the client's way back, which puts up with later additions."""

from typing import Any, get_args

import msgspec

from ..base.errors import FrameError
from ..base.fields import tag_of
from ..events import Event
from ..game.moves import Move
from ..messages import Message, Ok, Record, Update
from ..requests import MakeMove, Request
from .frames import LENGTH, Map, pack_frame

# The same bytes as the msgpack library writes, without first turning each struct into a dict.
_pack = msgspec.msgpack.Encoder().encode
_MESSAGES: dict[str, type[Message]] = {tag_of(type_): type_ for type_ in get_args(Message)}
_EVENTS = frozenset(tag_of(type_) for type_ in get_args(Event))
_MOVE_FIELDS = frozenset(Move.__struct_fields__)


class _LaterMove(Move, frozen=True):
    """A move with fields that this release does not know, kept so that they can be sent back."""

    unknown: Map = msgspec.field(default_factory=dict)


def encode(message: Message | Request) -> bytes:
    if type(message) is MakeMove and type(message.move) is _LaterMove:
        frame = msgspec.to_builtins(message)
        frame["move"] |= frame["move"].pop("unknown")
        return pack_frame(frame)
    body = _pack(message)
    return LENGTH.pack(len(body)) + body


def parse_message(frame: Map) -> Message | None:
    """None for a push of unknown type. Raises FrameError for a known message in the wrong shape."""
    type_ = _MESSAGES.get(str(frame.get("type")))
    try:
        if type_ is None:
            return msgspec.convert({"re": frame["re"]}, Ok) if "re" in frame else None
        if type_ is Update:
            return _update(frame)
        if type_ is Record:
            frame = frame | {"updates": [_known_events(update) for update in frame["updates"]]}
        message: Message = msgspec.convert(frame, type_)
    except (msgspec.ValidationError, KeyError, TypeError) as error:
        raise FrameError(f"The server sent a malformed message ({error}).") from None
    return message


def _known_events(update: Any) -> Any:
    return update | {"events": [event for event in update["events"] if event["kind"] in _EVENTS]}


def _update(frame: Map) -> Update:
    update = msgspec.convert(_known_events(frame), Update)
    moves = update.view.moves
    for index, listed in enumerate(frame["view"]["moves"]):
        if not listed.keys() <= _MOVE_FIELDS:
            unknown = {key: value for key, value in listed.items() if key not in _MOVE_FIELDS}
            moves[index] = _LaterMove(**msgspec.structs.asdict(moves[index]), unknown=unknown)
    return update

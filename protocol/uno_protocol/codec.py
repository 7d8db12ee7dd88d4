"""Typed messages to frames, and the client's way back, which puts up with later additions."""

from typing import Any, get_args

import msgspec

from .cards import Card
from .errors import FrameError
from .events import Event
from .fields import tag_of
from .frames import LENGTH, Map, pack_frame
from .messages import Message, Ok, Record, Update
from .moves import Move
from .requests import MakeMove, Request

# The same bytes as the msgpack library writes, without first turning each struct into a dict.
_pack = msgspec.msgpack.Encoder().encode
_unpack_move = msgspec.msgpack.Decoder(MakeMove).decode
_LONGEST_MOVE = 128
_MESSAGES: dict[str, type[Message]] = {tag_of(type_): type_ for type_ in get_args(Message)}
_EVENTS = frozenset(tag_of(type_) for type_ in get_args(Event))
_MOVE_FIELDS = frozenset(Move.__struct_fields__)


class _Own(msgspec.Struct, gc=False):
    """The fields that a view opens with."""

    seat: int | None
    hand: list[Card]
    moves: list[Move]


# A spectator's, without the map's header. No text can hold this: 0xC0 is not UTF-8.
_NO_SEAT = _pack(_Own(None, [], []))[1:]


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


class SharedUpdate:
    """A spectator's update, packed once for all who differ only in their seat, hand and moves."""

    __slots__ = ("_after", "_before")

    def __init__(self, update: Update) -> None:
        self._before, self._after = _pack(update).split(_NO_SEAT, 1)

    def encode(self, seat: int | None, hand: list[Card], moves: list[Move]) -> bytes:
        body = self._before + _pack(_Own(seat, hand, moves))[1:] + self._after
        return LENGTH.pack(len(body)) + body


def plain_move(body: bytearray) -> MakeMove | None:
    """The move in a frame that is byte for byte what `encode` writes, as most frames are. Such a
    frame holds nothing else, so it needs none of the checks in `unpack` and `parse_request`."""
    if len(body) > _LONGEST_MOVE:
        return None
    try:
        request = _unpack_move(body)
    except (msgspec.DecodeError, UnicodeError):
        return None
    return request if _pack(request) == body else None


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

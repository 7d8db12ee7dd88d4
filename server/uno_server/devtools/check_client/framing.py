"""The checks of how a client cuts the bytes that it gets into frames."""

from collections.abc import Iterable, Iterator

from uno_protocol.wire.frames import Map, pack_frame

from .plain_match import PlainMatch


class SplitFrames(PlainMatch):
    name = "reads frames that come in pieces"
    section = "Frames"

    def pieces(self, frames: list[bytes]) -> Iterator[tuple[bytes, float]]:
        for frame in frames:
            middle = 4 + len(frame) // 3
            for piece in (frame[:1], frame[1:4], frame[4:middle], frame[middle:]):
                yield piece, 0.015


class JoinedFrames(PlainMatch):
    name = "reads frames that come together"
    section = "Frames"

    def pieces(self, frames: list[bytes]) -> Iterable[tuple[bytes, float]]:
        chat = pack_frame({"type": "chat", "name": "Referee", "text": "Two frames, one write."})
        return [((chat if self.host.table.live else b"") + b"".join(frames), 0)]


class LargeFrame(PlainMatch):
    name = "reads a large frame"
    section = "Limits"

    def rewrite_message(self, frame: Map) -> Iterable[Map]:
        if frame["type"] == "table" and frame["table"]["status"] == "playing":
            frame["table"]["summary"] += ["This line is here to make the frame large."] * 5000
        return [frame]

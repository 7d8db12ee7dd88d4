import contextlib
import tracemalloc

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness import framed
from tests.protocol.fuzz import fuzz
from uno_protocol.base.errors import FrameError
from uno_protocol.wire.frames import MAX_CLIENT_FRAME, FrameReader


def read(data):
    return list(FrameReader(MAX_CLIENT_FRAME).feed(data))


def with_length(body):
    return len(body).to_bytes(4, "big") + body


@given(st.lists(st.integers(1, 40), min_size=1))
def test_frames_are_read_however_they_are_cut(sizes):
    maps = [{"type": "chat", "text": "é" * n} for n in (0, 5, 200)]
    data, reader, got = b"".join(map(framed, maps)), FrameReader(MAX_CLIENT_FRAME), []
    while data:
        size = sizes[len(data) % len(sizes)]
        got += reader.feed(data[:size])
        data = data[size:]
    assert got == maps and not reader.in_frame


def test_a_frame_may_be_exactly_16_kib_and_a_longer_one_is_refused_by_its_length_alone():
    frame = framed({"x": [0] * (MAX_CLIENT_FRAME - 6)})
    assert len(frame) == 4 + 16384 and len(read(frame)) == 1
    with pytest.raises(FrameError, match="16385 bytes is over the limit of 16384"):
        read((16385).to_bytes(4, "big"))


def test_a_frame_may_be_16_levels_deep_and_no_more():
    value = {}
    for _ in range(15):
        value = {"x": value}
    assert read(framed(value)) == [value]
    with pytest.raises(FrameError, match="16 levels"):
        read(framed({"x": value}))


@pytest.mark.parametrize("header", [b"\xdc\x3f\x00", b"\xde\x1f\x00\xa1x", b"\xdd\xff\xff\xff\xff"])
def test_nested_headers_allocate_next_to_nothing(header):
    tracemalloc.start()
    with pytest.raises(FrameError):
        read(with_length(header * (16000 // len(header))))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500_000


@pytest.mark.parametrize(
    ("data", "hint"),
    [
        (b'{"type": "hello"}\n', "JSON"),
        (with_length(b'{"type": "hello"}'), "JSON"),
        (b"GET / HTTP/1.1\r\n", "HTTP"),
        (b"\x16\x03\x01\x02\x00", "TLS"),
        ((32).to_bytes(4, "little"), "little-endian"),
        ((123).to_bytes(4, "little"), "little-endian"),
        (msgpack.packb({"type": "hello"}), "no length"),
    ],
)
def test_the_usual_mistakes_are_named(data, hint):
    with pytest.raises(FrameError, match=hint):
        read(data)


@given(st.binary(max_size=60))
@settings(max_examples=500)
def test_any_body_gives_a_map_or_the_decoders_own_error(body):
    with contextlib.suppress(FrameError):
        assert [type(frame) for frame in read(with_length(body))] == [dict]


def test_mutated_frames_raise_only_the_protocols_own_errors():
    outcomes = fuzz(20_000)
    assert {"accepted", "bad_frame", "invalid", "unknown_type"} <= set(outcomes)

"""Reading raw lines. A password must not be echoed, however soon it is typed, on any system."""

import os
import sys

import pytest
import trio

from uno_client.plain import lines


async def test_no_line_is_read_before_it_is_asked_for(nursery, tmp_path, monkeypatch):
    """On Windows, a read that has begun echoes, whatever the console is told afterwards."""
    (tmp_path / "typed").write_bytes(b"1\nteatime\n")
    with (tmp_path / "typed").open(encoding="utf-8") as typed:
        monkeypatch.setattr(sys, "stdin", typed)
        raw = lines.RawLines(nursery)
        assert await raw.read() == "1"
        await trio.sleep(0.1)
        assert os.lseek(typed.fileno(), 0, os.SEEK_CUR) == 2
        assert await raw.read_secret("Password:") == "teatime"


async def test_the_echo_is_off_before_the_question_is_shown(nursery, monkeypatch):
    termios = pytest.importorskip("termios")
    master, slave = os.openpty()
    echoes = []

    def answer_at_once(question):
        echoes.append(bool(termios.tcgetattr(slave)[3] & termios.ECHO))
        os.write(master, b"teatime\n")

    with os.fdopen(master, "wb"), os.fdopen(slave, encoding="utf-8") as terminal:
        monkeypatch.setattr(sys, "stdin", terminal)
        monkeypatch.setattr(lines, "say", answer_at_once)
        assert await lines.RawLines(nursery).read_secret("Password:") == "teatime"
        assert echoes == [False] and termios.tcgetattr(slave)[3] & termios.ECHO


async def test_the_end_of_a_very_long_line_is_not_a_command(nursery, tmp_path, monkeypatch):
    (tmp_path / "typed").write_bytes(b"say ".ljust(8192, b"a") + b"leave\nhand")
    with (tmp_path / "typed").open(encoding="utf-8") as typed:
        monkeypatch.setattr(sys, "stdin", typed)
        raw = lines.RawLines(nursery)
        assert (await raw.read()).startswith("say aaa")
        assert await raw.read() == "hand"

"""The terminal client's benchmark."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests.bench.load import cpu_of
from tests.end_to_end.processes import UNO, Terminal, eventually


def seconds(command):
    began = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - began


def client(runs):
    """A solo match in a pty at 80x24, on the player's turn."""
    bare, helping = (
        median(seconds(c) for _ in range(9)) for c in ([sys.executable, "-c", ""], [*UNO, "--help"])
    )
    yield f"ms for uno --help: {helping * 1e3:.0f}, bare Python {bare * 1e3:.0f}"
    for label, turn in (("with the clock ticking", 300), ("with no clock", 0)):
        with tempfile.TemporaryDirectory() as home:
            flags = "solo", "--bots=1", "--bot-delay=0", f"--turn-seconds={turn}"
            terminal = Terminal(*flags, XDG_DATA_HOME=home, XDG_CONFIG_HOME=os.devnull)
            try:
                terminal.expect("Your turn", pressing="ra")  # past a color to pick, or a draw
                began, cpu = time.perf_counter(), cpu_of(terminal.process.pid)
                while time.perf_counter() < began + 10:
                    terminal.read(0.5)
                share = (cpu_of(terminal.process.pid) - cpu) / (time.perf_counter() - began)
                delay = median(answer_time(terminal) for _ in range(20))
                yield f"{label}: {share:.1%} of a core when idle; {delay * 1e3:.0f} ms for a key"
                terminal.press("\x03\x03")
                terminal.finish()
            finally:
                terminal.kill()
    for size in ((80, 24), (200, 55)):
        for motion in ("--motion", "--no-motion"):
            sent, delays = at_play(size, motion)
            yield (
                f"{size[0]}x{size[1]} {motion}: {median(sent) / 1e3:.1f} kB for four turns; "
                f"a key just after a move shows in {median(delays) * 1e3:.0f} ms"
            )


def at_play(size, motion):
    """With three bots: the bytes from each of the player's moves to their next turn, and the time
    that a key takes while their card is on its way."""
    sent, delays = [], []
    with tempfile.TemporaryDirectory() as home:
        flags = "solo", "--bot-delay=0.7", "--hand-size=12", motion
        terminal = Terminal(*flags, size=size, XDG_DATA_HOME=home, XDG_CONFIG_HOME=os.devnull)
        try:
            for turn in range(10):
                eventually(lambda: is_asked(terminal), terminal.read)
                before = len(terminal.raw)
                while is_asked(terminal):
                    time.sleep(0.5)  # or the key would be taken for a stray one
                    terminal.press("\r")
                    time.sleep(0.1)
                    if turn % 2:
                        delays.append(time_to_show(terminal, "t", b"cancels"))
                        terminal.press("\r")  # closes the empty line of chat
                        terminal.expect("? help")
                    terminal.read(0.2)
                eventually(lambda: is_asked(terminal), terminal.read)
                sent += [] if turn % 2 else [len(terminal.raw) - before]
            terminal.press("\x03\x03")
            terminal.finish()
        finally:
            terminal.kill()
    return sent, delays


def is_asked(terminal):
    return terminal.text.splitlines()[-1].startswith(" Enter")


def answer_time(terminal):
    terminal.read(0.1)
    began = time.perf_counter()
    terminal.press("?")
    terminal.wait_for_output()
    return time.perf_counter() - began


def time_to_show(terminal, key, mark):
    """Until the mark arrives, since frames of motion may come before it."""
    terminal.read(0)
    began, seen = time.perf_counter(), len(terminal.raw)
    terminal.press(key)
    while mark not in terminal.raw[seen:]:
        assert terminal.wait_for_output()
        came = time.perf_counter()
        terminal.read(0)
    return came - began

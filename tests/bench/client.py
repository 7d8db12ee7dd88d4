"""The terminal client's benchmark."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests.bench.load import cpu_of
from tests.end_to_end.processes import UNO, Terminal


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


def answer_time(terminal):
    terminal.read(0.1)
    began = time.perf_counter()
    terminal.press("?")
    terminal.wait_for_output()
    return time.perf_counter() - began

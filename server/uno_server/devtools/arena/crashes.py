"""From what a bot printed as it failed, to the place in its author's code."""

import os
import re
from pathlib import Path

_PYTHON = re.compile(r'File "(?P<file>[^"<]+)", line (?P<line>\d+)')
_NODE_OR_JAVA = re.compile(
    r"^\s+at (?:.*\()?(?:file://)?(?P<file>[^()\n]+?\.\w+):(?P<line>\d+)", re.M
)
_NOT_THE_AUTHORS = re.compile(r"site-packages|node_modules|uno_(client|engine|protocol|server)")
_STANDARD_LIBRARY = str(Path(os.__file__).parent)


def place_in(printed: str) -> str:
    """` It was at bot.py, line 12.`, or nothing."""
    frames = list(_PYTHON.finditer(printed))
    if "most recent call first" not in printed:
        frames.reverse()
    for frame in (*frames, *_NODE_OR_JAVA.finditer(printed)):
        file = frame["file"]
        if not (_NOT_THE_AUTHORS.search(file) or file.startswith(_STANDARD_LIBRARY)):
            here = f"{Path.cwd()}{os.sep}"
            return f" It was at {file.removeprefix(here)}, line {frame['line']}."
    return ""

"""TOML as people save it: in any usual encoding, and with the quotes they forget."""

import codecs
import json
import re
import tomllib
from typing import Any

_AT_LINE = re.compile(r"\(at line (\d+),")
_ASSIGNMENT = re.compile(r"\s*([\w -]+?)\s*[=:]\s*(.*?)\s*")
_IN_QUOTES = re.compile(r"""["“”„]([^"“”]*)["“”]\s*(?:#.*)?|[‘’]([^‘’]*)[‘’]\s*(?:#.*)?""")


def read_toml(data: bytes) -> dict[str, Any]:
    """Valid TOML is read exactly; only lines that it refuses are mended. Raises ValueError."""
    lines = [*re.split(r"\r\n?|\n", _decode(data).rstrip("\x1a")), ""]
    while True:
        try:
            return tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            place = _AT_LINE.search(str(error))
            if place is None:
                raise
            index = int(place[1]) - 1
            mended = _mend(lines[index])
            if mended == lines[index]:
                raise
            lines[index] = mended


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def _mend(line: str) -> str:
    """Makes `Turn Seconds = Yes`, curly quotes or a Windows path into a key and a string."""
    if line.startswith("```"):  # copied from a manual, with the fence around it
        return ""
    if line != line.strip():
        return line.strip()
    found = _ASSIGNMENT.fullmatch(line)
    if found is None:
        return line
    key, value = found.groups()
    if in_quotes := _IN_QUOTES.fullmatch(value):
        value = in_quotes[1] or in_quotes[2] or ""
    elif not value or value[0] in "\"'[{#":
        return line
    else:
        value = re.sub(r"\s+#.*", "", value)
    return f"{json.dumps(key, ensure_ascii=False)} = {json.dumps(value, ensure_ascii=False)}"

"""Who takes part, as typed: a built-in bot, a function or a command, with or without a name."""

import re
import shlex
import sys
from collections import Counter
from itertools import count

from msgspec import Struct

from uno_engine.bots import BOTS
from uno_protocol.base.text import check_text, listed

from ..client_process import PLACEHOLDER

_LONGEST_NAME = 40
_FUNCTION = re.compile(r"(?P<module>.+):(?P<choose>\w+)(\+(?P<observe>\w+))?")
# A command may hold a `=` of its own, but not in its first word.
_NAMED_COMMAND = re.compile(r"""([^\s=/\\"']+)=(.*)""", re.DOTALL)


class BuiltIn(Struct, frozen=True, tag=True):
    level: str


class Function(Struct, frozen=True, tag=True):
    module: str  # its name, or the path of its file
    choose: str
    observe: str | None = None


class Command(Struct, frozen=True, tag=True):
    words: tuple[str, ...]


class Entrant(Struct, frozen=True):
    name: str
    bot: BuiltIn | Function | Command


def parse_entrant(text: str) -> Entrant:
    """Raises ValueError or UnoError."""
    if PLACEHOLDER in text:
        named = _NAMED_COMMAND.fullmatch(text)
        name, bot = named.groups() if named else ("", text)
    else:
        name, _, bot = text.rpartition("=")
    if name:
        check_text("name", name, _LONGEST_NAME)
    return Entrant(name or bot, _parse_bot(bot))


def _parse_bot(text: str) -> BuiltIn | Function | Command:
    if text in BOTS:
        return BuiltIn(text)
    if PLACEHOLDER in text:
        escaped = text.replace("\\", "\\\\") if sys.platform == "win32" else text
        return Command(tuple(shlex.split(escaped)))
    if found := _FUNCTION.fullmatch(text):
        return Function(found["module"], found["choose"], found["observe"])
    others = f"module:function, or a quoted command with {PLACEHOLDER}"
    raise ValueError(f"expected {listed(BOTS, 'or')}, {others}, got {text}")


def told_apart(entrants: list[Entrant]) -> list[Entrant]:
    """Namesakes are numbered, each with the first number that gives a name of its own."""
    copies = Counter(each.name for each in entrants)
    taken, numbered = set(copies), []
    for each in entrants:
        name = each.name
        if copies[name] > 1:
            name = next(new for n in count(1) if (new := f"{each.name} #{n}") not in taken)
            taken.add(name)
        numbered.append(Entrant(name, each.bot))
    return numbered

"""Which name to come in under, and the token that belongs to it."""

from collections.abc import Iterator
from typing import NamedTuple

from uno_protocol.base.address import Address
from uno_protocol.base.text import MAX_NAME

_NAMESAKES = 99


class Login(NamedTuple):
    name: str
    token: str | None = None


class Keyring:
    """Keeps tokens for as long as the program runs.

    Anyone can claim a server's id and hand out a new token, so a new token never replaces an old
    one. The real server tells them apart: it answers a wrong one for a held seat with `name_taken`.
    """

    def __init__(self, name: str, token: str | None = None, *, program: bool = False) -> None:
        self.program = program  # a bot, and not a person
        self._name = name
        self._given = token
        self._welcomed: list[Login] = []

    def candidates(self, server_id: str, address: Address) -> Iterator[Login]:
        """What to try in turn, for as long as the server says that the name is taken."""
        yield from self._welcomed
        yield from (Login(name, self._given) for name in namesakes(self._name))

    def keep(self, server_id: str, address: Address, offered: Login, token: str) -> None:
        """The server has welcomed this candidate, with this token."""
        if (login := Login(offered.name, token)) not in self._welcomed:
            self._welcomed.append(login)


def namesakes(name: str) -> list[str]:
    """Ada, Ada 2, Ada 3 and so on."""
    suffixes = (f" {number}" for number in range(2, _NAMESAKES + 1))
    return [name, *(name[: MAX_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)]

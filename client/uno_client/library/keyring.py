"""Which name to come in under, and the token that belongs to it."""

from collections.abc import Iterator

from uno_protocol.base.text import MAX_NAME

_NAMESAKES = 99


class Keyring:
    """Keeps a token for as long as the program runs."""

    def __init__(self, name: str, token: str | None = None) -> None:
        self.name = name
        self._token = token

    def names(self) -> list[str]:
        """Ada, Ada 2, Ada 3 and so on."""
        suffixes = (f" {number}" for number in range(2, _NAMESAKES + 1))
        return [self.name, *(self.name[: MAX_NAME - len(s)].rstrip() + s for s in suffixes)]

    def candidates(self, server_id: str) -> Iterator[tuple[str, str | None]]:
        """Names and tokens to try in turn, while the server says that the name is taken."""
        return ((name, self._token) for name in self.names())

    def keep(self, token: str) -> None:
        """The last candidate was welcomed."""
        self._token = token

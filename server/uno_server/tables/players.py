"""Who the server knows: names, and the tokens that bring people back."""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from uno_protocol.base.errors import UnoError
from uno_protocol.base.text import MAX_NAME, check_text, name_key

from ..config import limits
from ..net.connection import Connection
from ..outbox import Post
from ..storage.documents import StoredPlayer

if TYPE_CHECKING:
    from .table import Table


class Player:
    __slots__ = ("connection", "name", "seen", "table", "token_hash")

    def __init__(self, name: str, token_hash: bytes, seen: float) -> None:
        self.name = name
        self.token_hash = token_hash
        self.seen = seen
        self.connection: Connection | None = None
        self.table: Table | None = None


def digest(secret: str) -> bytes:
    # A token is 192 random bits, so a fast hash without salt is enough.
    return hashlib.sha256(secret.encode(errors="surrogatepass")).digest()


class Players:
    def __init__(
        self, stored: Iterable[StoredPlayer], post: Post, wall: Callable[[], float]
    ) -> None:
        self._post = post
        self._wall = wall
        # In the order last seen, so that the first to forget is at the front.
        self._by_token = {s.token_hash: Player(s.name, s.token_hash, s.seen) for s in stored}
        self._by_name = {name_key(player.name): player for player in self._by_token.values()}

    def named(self, name: str) -> Player | None:
        return self._by_name.get(name_key(name))

    def with_token(self, token: str) -> Player | None:
        return self._by_token.get(digest(token))

    def register(self, name: str) -> tuple[Player, str]:
        """A new player and their token. Whoever had the name before, and left it free, is gone."""
        check_text("name", name, MAX_NAME)
        name = " ".join(name.split())
        if old := self.named(name):
            if old.connection or (old.table and old.table.seat_of(old) is not None):
                raise UnoError(
                    "name_taken", f"Someone here is called {old.name}. Pick another name."
                )
            self._forget(old)
        token = secrets.token_urlsafe(24)
        player = Player(name, digest(token), self._wall())
        self._by_name[name_key(name)] = player
        self.touch(player)
        return player, token

    def touch(self, player: Player) -> None:
        player.seen = self._wall()
        self._by_token.pop(player.token_hash, None)
        self._by_token[player.token_hash] = player
        stored = StoredPlayer(player.name, player.token_hash, player.seen)
        self._post.changes().players[player.name] = stored

    def expire(self) -> None:
        unused = [p for p in self._by_token.values() if not (p.connection or p.table)]
        for index, player in enumerate(unused):
            crowded = len(unused) - index > limits.UNSEATED_TOKENS
            if crowded or self._wall() - player.seen > limits.TOKEN_SECONDS:
                self._forget(player)

    def _forget(self, player: Player) -> None:
        if player.table:
            player.table.leave(player)
        del self._by_token[player.token_hash], self._by_name[name_key(player.name)]
        self._post.changes().players[player.name] = None

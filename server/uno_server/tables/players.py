"""Who the server knows: names, and the tokens that bring people back."""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import trio

from uno_protocol.base.text import name_key

from ..config import limits
from ..net.connection import Connection
from ..outbox import Outbox
from ..storage.documents import StoredPlayer


@dataclass(eq=False, slots=True)
class Player:
    name: str
    token_hash: bytes
    seen: float  # seconds since 1970
    program: bool = False
    sleeps: bool = False  # as its latest `hello` said
    connection: Connection | None = None
    table_id: int | None = None
    is_display: bool = False

    @property
    def is_asleep(self) -> bool:
        return self.sleeps and not self.connection

    def held_until(self, seconds: float) -> float:
        """Until when their place is held, if anyone's would be for so long."""
        return trio.current_time() + (limits.SLEEP_SECONDS if self.sleeps else seconds)


def digest(secret: str) -> bytes:
    # A token is 192 random bits, so a fast hash without salt is enough.
    return hashlib.sha256(secret.encode(errors="surrogatepass")).digest()


class Players:
    def __init__(
        self, stored: Iterable[StoredPlayer], outbox: Outbox, wall: Callable[[], float]
    ) -> None:
        self._outbox = outbox
        self._wall = wall
        # In the order last seen, so that the first to forget is at the front.
        self._by_token: dict[bytes, Player] = {}
        # Names that were told apart when they were stored may count as the same today.
        self._by_key: dict[str, list[Player]] = {}
        for each in sorted(stored, key=lambda each: each.seen):
            self._remember(Player(each.name, each.token_hash, each.seen, each.program, each.sleeps))

    def _remember(self, player: Player) -> None:
        self._by_token[player.token_hash] = player
        self._by_key.setdefault(name_key(player.name), []).append(player)

    def namesakes(self, name: str) -> list[Player]:
        """Those whose names count as this one."""
        return list(self._by_key.get(name_key(name), ()))

    def named(self, name: str) -> Player | None:
        return next((player for player in self.namesakes(name) if player.name == name), None)

    def with_token(self, token: str) -> Player | None:
        return self._by_token.get(digest(token))

    def add(self, name: str, *, program: bool = False) -> tuple[Player, str]:
        """A new player, and their token."""
        token = secrets.token_urlsafe(24)
        player = Player(name, digest(token), self._wall(), program)
        self._remember(player)
        self.touch(player)
        return player, token

    def touch(self, player: Player) -> None:
        """Notes that they are here now."""
        player.seen = self._wall()
        self._by_token[player.token_hash] = self._by_token.pop(player.token_hash)
        self._outbox.changes().players[player.name] = StoredPlayer(
            player.name, player.token_hash, player.seen, player.program, player.sleeps
        )

    def expire(self) -> None:
        unused = [p for p in self._by_token.values() if not (p.connection or p.table_id)]
        for index, player in enumerate(unused):
            crowded = len(unused) - index > limits.UNSEATED_TOKENS
            if crowded or self._wall() - player.seen > limits.TOKEN_SECONDS:
                self.forget(player)

    def forget(self, player: Player) -> None:
        del self._by_token[player.token_hash]
        key = name_key(player.name)
        self._by_key[key].remove(player)
        if not self._by_key[key]:
            del self._by_key[key]
        self._outbox.changes().players[player.name] = None

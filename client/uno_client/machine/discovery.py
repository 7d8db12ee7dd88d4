"""Finding games: by multicast DNS on the LAN, and by looking on this machine."""

import ipaddress
from collections.abc import Callable
from dataclasses import dataclass

import trio

from uno_protocol.base.address import Address
from uno_protocol.messages import Info

from ..library.wire import probe
from .announcements import browse
from .local_server import LocalServer

SEARCH_SECONDS = 1.5
_RECHECK_SECONDS = 3
_MOST_SERVERS = 50
_MOST_ADDRESSES = 16  # of one server
_THIS_MACHINE = "this machine"


@dataclass(frozen=True)
class Game:
    address: Address
    info: Info


async def watch_games(changed: Callable[[list[Game]], None]) -> None:
    """Runs until cancelled. Only servers that answer are listed, under the names they give."""
    games: dict[str, Game | None] = {}
    watched: dict[str, list[Address]] = {}
    left_behind: set[str] = set()  # not heard of since this machine's networks changed

    async def follow(key: str) -> None:
        while True:
            game = await _first_to_answer(watched[key])
            if game != games.get(key):
                games[key] = game
                changed(list({g.info.server_id: g for g in games.values() if g}.values()))
            if game is None and key in left_behind:
                left_behind.remove(key)
                del watched[key]
                games.pop(key, None)
                return
            await trio.sleep(_RECHECK_SECONDS)

    def found(key: str, addresses: list[Address]) -> None:
        if key not in watched:
            if len(watched) >= _MOST_SERVERS:
                return
            nursery.start_soon(follow, key)
        left_behind.discard(key)
        watched[key] = addresses

    def heard(name: str, addresses: list[Address]) -> None:
        # What comes over one family may lack the other's addresses, so earlier ones are kept too.
        known = dict.fromkeys([*addresses, *watched.get(name, [])])
        found(name, sorted(known, key=_rank)[:_MOST_ADDRESSES])

    def networks_changed() -> None:
        left_behind.update(watched.keys() - {_THIS_MACHINE})

    async with trio.open_nursery() as nursery:
        hosted = LocalServer("server").address
        found(_THIS_MACHINE, [hosted or Address("127.0.0.1")])
        await browse(heard, networks_changed)


async def locate(server_id: str) -> Address | None:
    """Where a known server is now: its address or its port may have changed."""
    where = None

    def changed(games: list[Game]) -> None:
        nonlocal where
        for game in games:
            if game.info.server_id == server_id:
                where = game.address
                scope.cancel()

    with trio.move_on_after(SEARCH_SECONDS) as scope:
        await watch_games(changed)
    return where


async def _first_to_answer(addresses: list[Address]) -> Game | None:
    game = None

    async def attempt(address: Address, delay: float) -> None:
        nonlocal game
        await trio.sleep(delay)
        if info := await probe(address):
            game = Game(address, info)
            nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        for index, address in enumerate(addresses):
            nursery.start_soon(attempt, address, 0.1 * index)
    return game


def _rank(address: Address) -> tuple[bool, int]:
    ip = ipaddress.ip_address(address.host)
    return ip.is_link_local, ip.version

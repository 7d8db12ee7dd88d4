"""Finding games: by multicast DNS on the LAN, and by looking on this machine."""

import ipaddress
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import ifaddr
import trio

from uno_protocol.base.address import SERVICE, Address
from uno_protocol.messages import Info

from ..library.wire import probe
from .local_server import LocalServer

SEARCH_SECONDS = 1.5
_RECHECK_SECONDS = 3
_MOST_SERVERS = 50


@dataclass(frozen=True)
class Game:
    address: Address
    info: Info


async def watch_games(changed: Callable[[list[Game]], None]) -> None:
    """Runs until cancelled. Only servers that answer are listed, under the names they give."""
    games: dict[str, Game | None] = {}
    watched: dict[str, list[Address]] = {}

    async def follow(key: str) -> None:
        while True:
            game = await _first_to_answer(watched[key])
            if game != games.get(key):
                games[key] = game
                changed(list({g.info.server_id: g for g in games.values() if g}.values()))
            await trio.sleep(_RECHECK_SECONDS)

    def found(key: str, addresses: list[Address]) -> None:
        if key not in watched:
            if len(watched) >= _MOST_SERVERS:
                return
            nursery.start_soon(follow, key)
        watched[key] = addresses

    async with trio.open_nursery() as nursery:
        hosted = LocalServer("server").address
        found("this machine", [hosted or Address("127.0.0.1")])
        await _browse(found)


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


async def _browse(found: Callable[[str, list[Address]], None]) -> None:
    token = trio.lowlevel.current_trio_token()
    send, announcements = trio.open_memory_channel[tuple[str, list[Address]]](math.inf)

    def report(name: str, addresses: list[Address]) -> None:
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(send.send_nowait, (name, addresses))

    with trio.CancelScope(shield=True):
        stop = await trio.to_thread.run_sync(_start_browser, report)
    try:
        async for name, addresses in announcements:
            found(name, addresses)
    finally:
        if stop:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(stop)


def _start_browser(report: Callable[[str, list[Address]], None]) -> Callable[[], None] | None:
    """Gives the way to stop it, or None where there is no multicast."""
    from zeroconf import DNSQuestionType, IPVersion, ServiceBrowser, ServiceStateChange, Zeroconf

    def on_change(
        zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is not ServiceStateChange.Removed:
            with suppress(Exception):  # anyone can announce anything
                service = zeroconf.get_service_info(service_type, name, timeout=1000)
                if service and service.port:
                    hosts = service.parsed_scoped_addresses()[:8]
                    report(name, [Address(host, service.port) for host in sorted(hosts, key=_rank)])

    has_ipv6 = any(ip.is_IPv6 for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    try:
        zeroconf = Zeroconf(ip_version=IPVersion.All if has_ipv6 else IPVersion.V4Only)
    except (OSError, RuntimeError):
        return None
    # Asking for multicast answers: a unicast one may go to another program on the same port.
    browser = ServiceBrowser(zeroconf, SERVICE, [on_change], question_type=DNSQuestionType.QM)

    def stop() -> None:
        browser.cancel()
        zeroconf.close()

    return stop


def _rank(host: str) -> tuple[bool, int]:
    ip = ipaddress.ip_address(host.partition("%")[0])
    return ip.is_link_local, ip.version

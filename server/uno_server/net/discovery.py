"""Being found: following the addresses that reach this server, and announcing them by mDNS."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

import trio

from uno_protocol.base.address import SERVICE
from uno_protocol.messages import Info

from .interfaces import Interface, interfaces, shareable

if TYPE_CHECKING:
    from zeroconf import Zeroconf

log = logging.getLogger(__name__)

_POLL_SECONDS = 3


async def stay_findable(
    bound: list[str],
    port: int,
    announced: Info | None,
    set_addresses: Callable[[list[str]], None],
    task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED,
) -> None:
    """Follows the machine's addresses, which change when a laptop joins another network.

    `set_addresses` gets them as `HOST:PORT`s, likeliest first, and has had the first ones when
    this has started. With nothing to be `announced`, no multicast is used.
    """
    found = await _look(bound)
    _share(found, port, set_addresses)
    task_status.started()
    while True:
        async with trio.open_nursery() as announcers:
            # A socket for each family, since macOS refuses IPv4 multicast on one that has both.
            for version in {ip.version for ip, _ in found}:
                if announced:
                    announcers.start_soon(_stay_announced, announced, found, port, version)
            before = found
            while found == before:
                await trio.sleep(_POLL_SECONDS)
                found = await _look(bound)
            if shareable(found, port) != shareable(before, port):
                _share(found, port, set_addresses)
            announcers.cancel_scope.cancel()


async def _look(bound: list[str]) -> list[Interface]:
    try:
        return await trio.to_thread.run_sync(interfaces, bound)
    except OSError:  # as in a sandbox; whoever knows the address can still join
        return []


def _share(found: list[Interface], port: int, set_addresses: Callable[[list[str]], None]) -> None:
    addresses = shareable(found, port)
    set_addresses(addresses)
    if addresses:
        likeliest, *others = addresses
        word = f'"{likeliest}"' if "[" in likeliest else likeliest  # zsh expands brackets
        log.info("Others can join with: uno join %s", word)
        if others:
            log.info("If that does not reach it, try: %s", ", ".join(others))


async def _stay_announced(info: Info, found: list[Interface], port: int, version: int) -> None:
    announcer, has_warned = None, False
    try:
        while announcer is None:
            try:
                announcer = await trio.to_thread.run_sync(_announce, info, found, port, version)
            except Exception as error:  # zeroconf has many kinds, and none should stop the games
                if not has_warned:
                    problem = "The server can't announce itself over IPv%d (%r)."
                    log.warning(f"{problem} Joining by address works.", version, error)
                has_warned = True
                await trio.sleep(_POLL_SECONDS)
        await trio.sleep_forever()
    finally:
        if announcer:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(announcer.close)


def _announce(info: Info, found: list[Interface], port: int, version: int) -> "Zeroconf":
    """Tells every address, over one family, once on each adapter."""
    from zeroconf import IPVersion, ServiceInfo, Zeroconf  # slow to import, and often not needed

    label = f"uno-{info.server_id[:12]}"
    service = ServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port=port,
        server=f"{label}.local.",
        parsed_addresses=[str(ip) for ip, _ in found],
        properties={
            "id": info.server_id,
            "name": info.name,
            "versions": ",".join(map(str, info.versions)),
        },
    )
    senders = {adapter: str(ip) for ip, adapter in found if ip.version == version}
    announcer = Zeroconf(
        interfaces=list(senders.values()),
        ip_version=IPVersion.V4Only if version == 4 else IPVersion.V6Only,
    )
    try:
        # The name is random, so the probe for a clash, which takes over a second, is left out.
        announcer.register_service(service, cooperating_responders=True)
    except Exception:
        announcer.close()
        raise
    return announcer

"""Being found: the addresses that reach this server, and announcing them by multicast DNS."""

import ipaddress
import logging
from ipaddress import IPv4Address, IPv6Address
from typing import TYPE_CHECKING, NamedTuple

import ifaddr
import trio

from uno_protocol.base.address import SERVICE, Address
from uno_protocol.messages import Info

from ..sessions.server import Server

if TYPE_CHECKING:
    from zeroconf import Zeroconf

log = logging.getLogger(__name__)

_POLL_SECONDS = 5
_VIRTUAL = (
    "docker",
    "br-",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "tailscale",
    "wg",
    "vethernet",
)


class Interface(NamedTuple):
    ip: IPv4Address | IPv6Address
    adapter: int


def interfaces(bound: list[str]) -> list[Interface]:
    """This machine's addresses that listen, loopback aside, with the likeliest for a LAN first."""
    listening = [ipaddress.ip_address(host.partition("%")[0]) for host in bound]
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for entry in adapter.ips:
            ip = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            wildcard = any(each.is_unspecified and each.version == ip.version for each in listening)
            if not ip.is_loopback and (wildcard or ip in listening):
                rank = (virtual, ip.is_link_local, ip.version, not ip.is_private)
                ranked.append((rank, Interface(ip, adapter.index or 0)))
    return [interface for _, interface in sorted(ranked, key=lambda pair: pair[0])]


def shareable(found: list[Interface], port: int) -> list[str]:
    # A link-local IPv6 address is of no use without the other machine's name for the interface.
    return [
        str(Address(str(ip), port)) for ip, _ in found if not (ip.version == 6 and ip.is_link_local)
    ]


async def stay_findable(server: Server, bound: list[str], port: int) -> None:
    """Follows the machine's addresses, which change when a laptop joins another network."""
    announced: list[Interface] | None = None
    announcer, last_problem = None, ""
    try:
        while True:
            try:
                found = interfaces(bound)
                if (addresses := shareable(found, port)) != server.addresses or announced is None:
                    server.addresses = addresses
                    if addresses and not last_problem:
                        log.info("Others can join with: uno join %s", addresses[0])
                if found != announced:
                    old, announcer = announcer, None
                    if old:
                        await trio.to_thread.run_sync(old.close)
                    if found and server.settings.discovery:
                        announcer = await trio.to_thread.run_sync(
                            _announce, server.info(), found, port
                        )
                    announced, last_problem = found, ""
            except Exception as error:
                if repr(error) != last_problem:
                    log.warning(
                        "The server can't announce itself (%r). Joining by address works.", error
                    )
                last_problem = repr(error)
            await trio.sleep(_POLL_SECONDS)
    finally:
        if announcer:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(announcer.close)


def _announce(info: Info, found: list[Interface], port: int) -> "Zeroconf":
    from zeroconf import IPVersion, ServiceInfo, Zeroconf  # slow to import, and often not needed

    versions = {ip.version for ip, _ in found}
    only = IPVersion.V4Only if versions == {4} else IPVersion.V6Only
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
    announcer = Zeroconf(
        interfaces=list({str(ip) if ip.version == 4 else index: 0 for ip, index in found}),
        ip_version=IPVersion.All if len(versions) == 2 else only,
    )
    try:
        # The name is random, so the probe for a clash, which takes over a second, is left out.
        announcer.register_service(service, cooperating_responders=True)
    except Exception:
        announcer.close()
        raise
    return announcer

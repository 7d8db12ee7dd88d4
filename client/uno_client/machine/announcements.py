"""Hearing servers announce themselves by multicast DNS, on whatever networks this machine has."""

import math
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import psutil
import trio

from uno_protocol.base.address import SERVICE, Address

_POLL_SECONDS = 2
_FAMILIES = (socket.AF_INET, socket.AF_INET6)

Heard = Callable[[str, list[Address]], None]  # a service's name, and where it says that it is


async def browse(heard: Heard, networks_changed: Callable[[], None]) -> None:
    """Runs until cancelled. zeroconf binds its addresses once, so a change starts it afresh."""
    ours = await trio.to_thread.run_sync(_own_addresses)
    while True:
        async with trio.open_nursery() as browsers:
            # A socket for each family, since macOS refuses IPv4 multicast on one that has both.
            for family, hosts in ours.items():
                browsers.start_soon(_browse_from, family, hosts, heard)
            before = ours
            while ours == before:
                await trio.sleep(_POLL_SECONDS)
                ours = await trio.to_thread.run_sync(_own_addresses)
            browsers.cancel_scope.cancel()
        networks_changed()


def _own_addresses() -> dict[socket.AddressFamily, list[str]]:
    """By family, one working address of each adapter that is up."""
    ours: dict[socket.AddressFamily, list[str]] = {}
    with suppress(OSError):  # a sandbox may not tell
        states = psutil.net_if_stats()
        for adapter, entries in psutil.net_if_addrs().items():
            for family in _FAMILIES if adapter in states and states[adapter].isup else ():
                hosts = [entry.address for entry in entries if entry.family == family]
                if host := next((host for host in hosts if _can_send_from(family, host)), None):
                    ours.setdefault(family, []).append(host)
    return ours


def _can_send_from(family: socket.AddressFamily, host: str) -> bool:
    """A new address can't be bound until the system has made sure that nobody else has it."""
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as trial:
            trial.bind(socket.getaddrinfo(host, 0, family, flags=socket.AI_NUMERICHOST)[0][4])
    except OSError:
        return False
    return not ip_address(host).is_loopback


async def _browse_from(family: socket.AddressFamily, hosts: list[str], heard: Heard) -> None:
    token = trio.lowlevel.current_trio_token()
    send, announcements = trio.open_memory_channel[tuple[str, list[Address]]](math.inf)

    def report(name: str, addresses: list[Address]) -> None:
        with suppress(trio.RunFinishedError):
            token.run_sync_soon(send.send_nowait, (name, addresses))

    while not (stop := await trio.to_thread.run_sync(_start_browser, family, hosts, report)):
        await trio.sleep(_POLL_SECONDS)
    try:
        async for name, addresses in announcements:
            heard(name, addresses)
    finally:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(stop)


def _start_browser(
    family: socket.AddressFamily, hosts: list[str], report: Heard
) -> Callable[[], None] | None:
    """Gives the way to stop it, or None if the system refuses multicast for now."""
    from zeroconf import DNSQuestionType, IPVersion, ServiceBrowser, ServiceStateChange, Zeroconf

    # Asking for multicast answers: a unicast one may go to another socket on the same port.
    multicast = DNSQuestionType.QM

    def on_change(
        zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is not ServiceStateChange.Removed:
            with suppress(Exception):  # anyone can announce anything
                service = zeroconf.get_service_info(service_type, name, 1000, multicast)
                if service and (port := service.port):
                    report(
                        name, [Address(each, port) for each in service.parsed_scoped_addresses()]
                    )

    version = IPVersion.V4Only if family == socket.AF_INET else IPVersion.V6Only
    try:
        zeroconf = Zeroconf(interfaces=list(hosts), ip_version=version)
    except (OSError, RuntimeError):
        return None
    browser = ServiceBrowser(zeroconf, SERVICE, [on_change], question_type=multicast)

    def stop() -> None:
        browser.cancel()
        zeroconf.close()

    return stop

"""Why a connection could not be made, and what to do about it."""

import errno
import socket
import sys

import trio

from uno_protocol.base.address import Address

LOCAL_NETWORK = (
    "Allow your terminal under System Settings > Privacy & Security > Local Network."  # macOS
)

_NO_ANSWER = "{address} does not answer. Check the address, and the host's firewall."
_NO_ROUTE = "There is no route to {host}. Is that machine on, and on the same network?"
_NO_NETWORK = "This machine is on no network that reaches {host}. Is its Wi-Fi or cable connected?"
_FORBIDDEN = "This machine does not let UNO connect to {address}. Check its firewall and VPN."

# A name can have several addresses, each failing in its own way. The one that got furthest counts.
_CAUSES = {
    errno.ECONNREFUSED: "Nothing is listening at {address}. Is the host's game running?",
    errno.ETIMEDOUT: _NO_ANSWER,
    errno.EHOSTUNREACH: _NO_ROUTE,
    errno.EHOSTDOWN: _NO_ROUTE,
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.ENETUNREACH: _NO_NETWORK,
    errno.ENETDOWN: _NO_NETWORK,
    errno.EADDRNOTAVAIL: _NO_NETWORK,
}


def needs_local_network_permission() -> bool:
    return sys.platform.startswith("darwin")


def why_unreachable(address: Address, error: Exception) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return f"No machine is called {address.host}. Check the address on the host's screen."
    if isinstance(error, trio.TooSlowError):
        return _NO_ANSWER.format(address=address)
    # trio raises one OSError with no number, caused by a group of each address's own.
    group = error.__cause__
    attempts = group.exceptions if isinstance(group, BaseExceptionGroup) else [error]
    numbers = [getattr(attempt, "errno", None) for attempt in attempts]
    for number, cause in _CAUSES.items():
        if number in numbers:
            words = cause.format(address=address, host=address.host)
            # Without the permission, macOS answers as if there were no route.
            is_denied = cause in (_NO_ROUTE, _FORBIDDEN) and needs_local_network_permission()
            return f"{words} {LOCAL_NETWORK}" if is_denied and not address.is_loopback else words
    return f"Can't connect to {address}: {getattr(attempts[0], 'strerror', None) or attempts[0]}."

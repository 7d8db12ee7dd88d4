"""Origins and host names, in the one form that browsers send them in."""

import re
from urllib.parse import urlsplit

from uno_protocol.base.text import quoted

_AUTHORITY = re.compile(r"([a-z0-9_.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": 80, "https": 443}


def parse_origin(text: str) -> str:
    """Raises ValueError."""
    scheme, _, rest = text.strip().lower().partition("://")
    if scheme not in _USUAL_PORTS or not (match := _AUTHORITY.fullmatch(rest)):
        raise ValueError(f"expected an origin such as https://uno.example.org, got {quoted(text)}")
    name, port = match[1].rstrip("."), int(match[2] or _USUAL_PORTS[scheme])
    return f"{scheme}://{name}" + f":{port}" * (port != _USUAL_PORTS[scheme])


def host_of(origin: str) -> str:
    return urlsplit(origin).hostname or ""


def parse_origins(text: str) -> tuple[str, ...]:
    return tuple(map(parse_origin, _words(text)))


def parse_hosts(text: str) -> tuple[str, ...]:
    """A scheme or a port may come with each, as when it is pasted from a browser."""
    try:
        return tuple(host_of(parse_origin("http://" * ("://" not in w) + w)) for w in _words(text))
    except ValueError:
        raise ValueError(f"expected a name such as uno.example.org, got {quoted(text)}") from None


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()

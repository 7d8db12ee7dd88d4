"""What a program passes to the public API, checked as the server checks a request."""

from collections.abc import Mapping
from functools import lru_cache
from operator import index
from typing import SupportsIndex

import msgspec

from uno_protocol import Rules
from uno_protocol.base.errors import invalid
from uno_protocol.requests import Configure
from uno_protocol.wire.validation import parse_request

RulesLike = str | Mapping[str, object] | Rules
Seed = int | str


def as_builtin(value: object) -> object:
    """Lets msgspec write what programs pass in: any mapping, and NumPy's numbers and strings."""
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, SupportsIndex):
        return index(value)
    raise TypeError(f"got {value!r}")


_to_json = msgspec.json.Encoder(enc_hook=as_builtin).encode


def checked_integer(name: str, value: int) -> int:
    try:
        return index(value)
    except TypeError:
        raise invalid(name, f"expected an integer, got {value!r}") from None


def checked_rules(rules: RulesLike) -> Rules:
    """From a preset's name, the keys of the protocol's `rules` map, or `Rules`."""
    try:
        return _from_json(_to_json({"preset": rules} if isinstance(rules, str) else rules))
    except TypeError as error:
        raise invalid("rules", f"expected a preset, a dict or Rules ({error})") from None


@lru_cache(maxsize=64)  # checking takes longer than a deal, and programs deal again and again
def _from_json(rules: bytes) -> Rules:
    request = parse_request({"type": "configure", "rules": msgspec.json.decode(rules)})
    assert isinstance(request, Configure)
    return request.rules or Rules()


def seed_bytes(seed: Seed) -> bytes:
    # Any other object's text could be the same for all, as None's is, or differ between runs.
    if not (isinstance(seed, str) or hasattr(seed, "__index__")):
        raise invalid("seed", f"expected an integer or a string, got {seed!r}")
    return str(seed).encode()

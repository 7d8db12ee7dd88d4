"""Fields that this release does not know, since a later one added them.

A struct would drop them. So one that came with any is made an instance of a subclass, which keeps
them to be read or sent back.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

S = TypeVar("S", bound=Struct)

_FIELD = "later_fields"


class _Fields(dict[str, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        """Lets the struct stay hashable. The values may be arrays, so the names must do."""
        return hash(frozenset(self))


@cache
def _carrier(struct: type[Struct]) -> type[Any]:
    return msgspec.defstruct(struct.__name__, [(_FIELD, Any)], bases=(struct,), kw_only=True)


def later_fields(value: object) -> Mapping[str, Any]:
    """The unknown fields that came with these rules, or with this clock, view or move."""
    return getattr(value, _FIELD, {})


def with_later_fields(value: S, source: Mapping[str, Any]) -> S:
    """A plain struct, with whatever else was in the map that it was read from."""
    later = _Fields({name: source[name] for name in source if name not in value.__struct_fields__})
    if not later:
        return value
    carrier: S = _carrier(type(value))(**msgspec.structs.asdict(value), **{_FIELD: later})
    return carrier


def as_map(value: Struct) -> dict[str, Any]:
    """The struct as it stands on the wire, later fields included."""
    fields: dict[str, Any] = msgspec.to_builtins(value)
    later = fields.pop(_FIELD, {})
    return fields | dict(later)


def from_map(struct: type[S], fields: Mapping[str, Any]) -> S:
    return with_later_fields(msgspec.convert(fields, struct), fields)

"""Field annotations that carry their own documentation, for the spec, the schema and the help."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import msgspec
from msgspec import inspect


def doc(description: str, *, title: str | None = None) -> msgspec.Meta:
    return msgspec.Meta(description=description, title=title)


def one_of(values: Iterable[str]) -> msgspec.Meta:
    """Names the values known today. Unlike a `Literal`, it lets a client read later ones."""
    return msgspec.Meta(extra_json_schema={"enum": list(values)})


@dataclass(frozen=True)
class Field:
    """What the annotations say of one field. `type` has nil and the annotations taken off."""

    name: str
    type: inspect.Type
    required: bool
    nullable: bool
    title: str
    description: str
    choices: tuple[str, ...]


def describe(name: str, type_: inspect.Type, *, required: bool = True) -> Field:
    notes: dict[str, object] = {}
    nullable = False
    while True:
        if isinstance(type_, inspect.Metadata):
            notes = (type_.extra_json_schema or {}) | notes
            type_ = type_.type
        elif isinstance(type_, inspect.UnionType) and type_.includes_none:
            nullable = True
            type_ = next(each for each in type_.types if not isinstance(each, inspect.NoneType))
        else:
            break
    choices = notes.get("enum")
    return Field(
        name,
        type_,
        required,
        nullable,
        title=str(notes.get("title", name)),
        description=str(notes.get("description", "")),
        choices=tuple(choices) if isinstance(choices, list) else (),
    )


@cache
def fields_of(struct: type[msgspec.Struct]) -> dict[str, Field]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {f.name: describe(f.name, f.type, required=f.required) for f in info.fields}


def tag_of(struct: type[msgspec.Struct]) -> str:
    return str(struct.__struct_config__.tag)


def snake_case(class_name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in class_name).lstrip("_")

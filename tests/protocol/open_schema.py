"""Makes schema.open.json, the schema for code generators, from the types.

What the server sends is open: any string is a card, and a message or an event may be of an
unknown type. Only what a client alone sends has bounds and lengths.
"""

import inspect as source
from functools import cache
from typing import get_args

import msgspec
from msgspec import inspect

from uno_protocol import Clock, CustomCard, Move, Rules
from uno_protocol import requests as r
from uno_protocol.base import text
from uno_protocol.base.fields import describe, fields_of, tag_of
from uno_protocol.events import Event, Other
from uno_protocol.game.custom import MAX_RULE_TEXT
from uno_protocol.game.released import RELEASED_KEYS
from uno_protocol.messages import Message

REQUESTS, MESSAGES = get_args(r.Request), get_args(Message)
EVENTS = tuple(event for event in get_args(Event) if event is not Other)
EXAMPLES = 30  # of a list of known values
LENGTHS = {
    (r.Hello, "name"): (1, text.MAX_NAME),
    (r.Say, "text"): (1, text.MAX_CHAT),
    (r.SayInLobby, "text"): (1, text.MAX_CHAT),
    (r.CreateTable, "name"): (1, text.MAX_TABLE_NAME),
    (r.EditTable, "name"): (1, text.MAX_TABLE_NAME),
    (r.CreateTable, "passcode"): (0, text.MAX_PASSCODE),
    (r.EditTable, "passcode"): (0, text.MAX_PASSCODE),
    (r.Offer, "help"): (1, text.MAX_OFFER),
    (CustomCard, "text"): (1, MAX_RULE_TEXT),
}
PLAIN = {inspect.IntType: "integer", inspect.StrType: "string", inspect.BoolType: "boolean"}


def title_of(struct, *, sent):
    """`sent` is by a client."""
    for suffix, group in (("Request", REQUESTS), ("Message", MESSAGES), ("Event", EVENTS)):
        if struct in group:
            return tag_of(struct).title().replace("_", "") + suffix
    return struct.__name__ + "Input" * (sent and struct is not Move)


def ref(title):
    return {"$ref": f"#/$defs/{title}"}


class Definitions(dict):
    """By title. A struct is added when it is first referred to."""

    def refer(self, struct, *, sent):
        sent = sent and struct is not Move  # a move is sent back as it came
        if (title := title_of(struct, sent=sent)) not in self:
            self[title] = {"title": title} | self.of_struct(struct, sent=sent)
        return ref(title)

    def of_struct(self, struct, *, sent):
        tag = struct.__struct_config__.tag_field
        properties = {tag: {"type": "string", "const": tag_of(struct)}} if tag else {}
        required = list(properties)
        for field in fields_of(struct).values():
            shape = self.of_field(field, sent=sent)
            if sent and (struct, field.name) in LENGTHS:
                shape["minLength"], shape["maxLength"] = LENGTHS[struct, field.name]
            # Every server sends the released keys of the rules and the clock, and some send more.
            is_setting = struct in (Rules, Clock) and not sent
            if field.required or (is_setting and field.name in RELEASED_KEYS):
                required.append(field.name)
                shape = or_null(shape) if field.nullable else shape
            # In a request the preset decides the rules' defaults, and sent ones would override it.
            default = None if sent and struct is Rules else defaults(struct).get(field.name)
            shape |= {} if default is None else {"default": default}
            notes = {"title": field.title} if field.title != field.name else {}
            notes |= {"description": field.description} if field.description else {}
            properties[field.name] = shape | notes
        return open_map(" ".join(source.getdoc(struct).split()), properties, required)

    def of_field(self, field, *, sent):
        type_, bounds = field.type, field.bounds if sent else None
        if isinstance(type_, inspect.StructType):
            return self.refer(type_.cls, sent=sent)
        if isinstance(type_, inspect.UnionType):
            return ref("Event")
        if isinstance(type_, inspect.CollectionType):
            most = {"maxItems": bounds[-1]} if bounds else {}
            return {"type": "array", "items": self.of_part(type_.item_type, sent=sent)} | most
        if isinstance(type_, inspect.DictType):
            values = self.of_part(type_.value_type, sent=sent)
            return {"type": "object", "additionalProperties": values or True}
        if isinstance(type_, inspect.AnyType):
            return {}
        shape = {"type": PLAIN[type(type_)]}
        shape |= {"minimum": bounds[0], "maximum": bounds[-1]} if bounds else {}
        return shape | ({"examples": list(field.choices)[:EXAMPLES]} if field.choices else {})

    def of_part(self, type_, *, sent):
        field = describe("", type_)
        shape = self.of_field(field, sent=sent)
        return or_null(shape) if field.nullable else shape

    def add_union(self, title, structs, *, sent, unknown=None):
        options = [self.refer(each, sent=sent) for each in structs]
        if unknown:
            tag = structs[0].__struct_config__.tag_field
            other = {tag: {"type": "string", "not": {"enum": list(map(tag_of, structs))}}}
            about = f"One whose `{tag}` came after this schema. Ignore it."
            name = f"Unknown{title}"
            self[name] = {"title": name} | open_map(about, other | unknown, [tag])
            options.append(ref(name))
        self[title] = {"title": title, "anyOf": options}


def or_null(shape):
    if "type" in shape:
        return shape | {"type": [shape["type"], "null"]}
    return {"anyOf": [shape, {"type": "null"}]}


def open_map(about, properties, required):
    return {
        "description": about,
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": True,
    }


@cache
def defaults(struct):
    def value(field):
        made = (
            field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        )
        return msgspec.json.decode(msgspec.json.encode(made))

    return {f.name: value(f) for f in msgspec.structs.fields(struct) if not f.required}


def open_schema():
    definitions = Definitions()
    definitions.add_union("Request", REQUESTS, sent=True)
    definitions.add_union("Message", MESSAGES, sent=False, unknown={"re": {"type": "integer"}})
    definitions.add_union("Event", EVENTS, sent=False, unknown={"text": {"type": "string"}})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Frame",
        "description": "The UNO protocol, version 1, for code generators: a Request from a client, "
        "or a Message from the server. What later releases add fits it too.",
        "anyOf": [ref("Request"), ref("Message")],
        "$defs": dict(definitions),
    }

"""The schema for generators fits today's frames and later ones. `.ci/run` generates a client."""

import json

import jsonschema
import msgspec
import pytest

from tests.protocol import reference
from tests.protocol.fuzz import VECTORS
from tests.protocol.open_schema import LENGTHS, REQUESTS, open_schema
from uno_protocol import UnoError
from uno_protocol.base.fields import tag_of
from uno_protocol.wire.codec import parse_message
from uno_protocol.wire.validation import parse_request

SCHEMA = json.loads((reference.FOLDER / "schema.open.json").read_text())
REQUEST, MESSAGE = (
    jsonschema.Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": SCHEMA["$defs"]})
    for name in ("Request", "Message")
)


def example(sender, type_):
    messages = (each["message"] for each in VECTORS["frames"] if each["from"] == sender)
    return next(message for message in messages if message["type"] == type_)


def test_the_file_is_that_of_the_types():
    assert open_schema() == SCHEMA, "Run: python -m tests.protocol.reference"
    MESSAGE.check_schema(SCHEMA)
    assert all(each["title"] == name for name, each in SCHEMA["$defs"].items())


def test_every_vector_fits_it_as_this_release_writes_it():
    for vector in VECTORS["frames"]:
        is_request = vector["from"] == "client"
        frame = (parse_request if is_request else parse_message)(vector["message"])
        (REQUEST if is_request else MESSAGE).validate(json.loads(msgspec.json.encode(frame)))


def test_what_a_later_server_adds_fits_it_but_a_broken_message_does_not():
    update = example("server", "update")
    view = update["view"] | {"phase": "storm", "top": "purple-11", "moves": [{"kind": "shelter"}]}
    MESSAGE.validate(update | {"view": view, "events": [{"kind": "confetti"}], "later": 1})
    MESSAGE.validate({"type": "weather"})
    assert not MESSAGE.is_valid(update | {"view": {}})


def test_a_released_servers_rules_fit_it():
    tables = (each["message"] for each in VECTORS["frames"][:58])
    MESSAGE.validate(next(each for each in tables if each["type"] == "table"))


@pytest.mark.parametrize(("struct", "field"), [key for key in LENGTHS if key[0] in REQUESTS])
def test_its_lengths_are_the_servers(struct, field):
    request, longest = example("client", tag_of(struct)), LENGTHS[struct, field][1]
    fits, too_long = (request | {field: "x" * size} for size in (longest, longest + 1))
    assert parse_request(fits) and REQUEST.is_valid(fits) and not REQUEST.is_valid(too_long)
    with pytest.raises(UnoError):
        parse_request(too_long)

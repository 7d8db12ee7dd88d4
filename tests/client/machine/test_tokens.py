"""Tokens on disk, against a real server."""

import hashlib
import json
from contextlib import asynccontextmanager

import pytest

from tests.client.stand_in import StandIn
from uno_client import connect
from uno_client.library.connection import open_connection
from uno_client.machine import files
from uno_client.machine.tokens import TokenFiles
from uno_protocol import requests
from uno_protocol.base.address import parse_address


@asynccontextmanager
async def visit(served, name, *, any_name=False):
    """As one run of `uno`."""
    tokens = TokenFiles(name, any_name=any_name)
    async with open_connection(parse_address(served.address), tokens, None, 0) as connection:
        yield connection
        tokens.release(seated=bool(connection.table or connection.welcome.table))


async def test_a_second_terminal_is_a_second_player_and_each_gets_its_own_seat_back(served):
    async with visit(served, "Ada") as first, visit(served, "Ada") as second:
        assert second.welcome.name == "Ada 2"
        await second.request(requests.CreateTable())
    async with visit(served, "Ada") as seated, visit(served, "ADA") as other:
        assert (seated.welcome.name, seated.welcome.table) == ("Ada 2", 1)
        assert other.welcome.token == first.welcome.token


async def test_a_seat_under_another_name_is_taken_only_if_no_name_was_asked_for(served):
    async with visit(served, "Ada") as ada:
        await ada.request(requests.CreateTable())
    async with visit(served, "Bo") as bo, visit(served, "Bo", any_name=True) as anyone:
        assert (bo.welcome.name, anyone.welcome.name) == ("Bo", "Ada")


@pytest.mark.parametrize("resumed", [False, True])
async def test_no_welcome_from_a_server_that_repeats_the_id_costs_a_token(served, resumed):
    async with visit(served, "Ada") as ada:
        await ada.request(requests.CreateTable())
    for number in range(3):
        served.stand_in = StandIn(served.id)
        served.stand_in.replies["hello"][0] |= {"token": f"../{number}", "resumed": resumed}
        async with visit(served, "Ada"):
            pass
    served.stand_in = None
    async with visit(served, "Ada") as again:
        assert (again.welcome.token, again.welcome.table) == (ada.welcome.token, 1)


async def test_a_token_that_the_server_has_forgotten_is_tried_first_only_once(served):
    released_file(served.id, "Old", "forgotten", key="old")
    names = []
    for _ in range(2):
        async with visit(served, "Ada", any_name=True) as connection:
            names.append(connection.welcome.name)
    assert names == ["Old", "Ada"]


def released_file(server_id, name, token, *, key, in_use=True):
    """Version 1 named a file by the start of two SHA-256s: the server's id, and the name's key."""
    stem = "-".join(hashlib.sha256(text.encode()).hexdigest()[:16] for text in (server_id, key))
    path = files.data_folder() / "tokens" / f"{stem}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"name": name, "token": token, "in_use": in_use, "version": 1}))


@pytest.mark.parametrize("in_use", [True, False])
@pytest.mark.parametrize(
    ("name", "old_key"), [("Ada", "ada"), ("Ada\u17b4", "ada\u17b4"), ("\u17b4", "\u17b4")]
)
async def test_a_released_file_resumes_whatever_its_name_is_now(served, name, old_key, in_use):
    async with connect(served.address, "Ada") as before:
        released_file(served.id, name, before.welcome.token, key=old_key, in_use=in_use)
    async with visit(served, name) as after:
        assert after.welcome.resumed


async def test_a_name_that_is_no_longer_valid_is_a_plain_one_at_a_new_server(served):
    async with visit(served, "\u17b4") as connection:
        assert connection.welcome.name == "Player"

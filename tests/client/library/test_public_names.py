"""The public names, and the client's files."""

import inspect
import json
from pathlib import Path

import pytest
import trio

import uno_client
import uno_protocol
from uno_client import Reconnecting, connect
from uno_client.machine import files
from uno_client.machine.tokens import TokenFiles
from uno_protocol import UnoError, messages, requests
from uno_server.config.settings import Settings
from uno_server.net.sockets import accept_forever, listen
from uno_server.sessions.server import open_server
from uno_server.storage.store import Store

MANUAL = (Path(__file__).parents[3] / "client/README.md").read_text(encoding="utf-8")


def test_every_public_name_is_in_the_manual():
    for package in (uno_client, uno_protocol):
        assert all(getattr(package, name) and f"`{name}" in MANUAL for name in package.__all__)
    for function in (uno_client.play, uno_client.connect):
        assert all(name in MANUAL for name in inspect.signature(function).parameters)


@pytest.fixture
async def served(nursery):
    """The address of a real server, and the server's ends of its connections."""
    links = []
    [listener] = listen("127.0.0.1", 0)
    async with open_server(Settings(), Store()) as server:

        def serve(link, address):
            links.append(link)
            server.serve(link, address)

        nursery.start_soon(accept_forever, listener, serve, print)
        yield f"127.0.0.1:{listener.getsockname()[1]}", links


async def test_a_refusal_is_raised_as_itself_and_a_taken_name_gets_a_number(served):
    address, _ = served
    with pytest.raises(UnoError) as caught:
        async with connect(address, "Ada"), connect(address, "Ada") as second:
            assert second.welcome.name == "Ada 2"
            await second.request(requests.JoinTable(7))
    assert caught.value.code == "no_such_table"


async def test_it_comes_back_to_its_table_by_itself(served):
    address, links = served
    async with connect(address, "Ada") as connection:
        await connection.request(requests.CreateTable())
        links[0].close()
        seen = [type(await anext(connection)) for _ in range(5)]
    assert seen == [
        messages.Welcome,
        messages.Table,
        Reconnecting,
        messages.Welcome,
        messages.Table,
    ]
    assert connection.welcome.resumed


async def test_it_gives_up_when_its_patience_ends(served):
    address, links = served
    with pytest.raises(ConnectionError, match="was lost"), trio.fail_after(30):
        async with connect(address, "Ada", patience=0) as connection:
            links[0].close()
            async for _ in connection:
                pass


def welcomed(tokens, server_id, token):
    name, known = next(tokens.candidates(server_id))
    tokens.keep(known or token)
    return name, known


def test_tokens_are_kept_by_server_and_name_and_a_held_one_is_left_alone():
    first, second = (TokenFiles("Ada", any_name=False) for _ in range(2))
    assert welcomed(first, "../den", "one") == ("Ada", None)
    assert welcomed(second, "../den", "two") == ("Ada 2", None)
    first.release(seated=False)
    second.release(seated=True)
    assert welcomed(first, "attic", "three") == ("Ada", None)
    assert welcomed(second, "../den", "") == ("Ada 2", "two")
    assert welcomed(TokenFiles("ADA", any_name=False), "../den", "") == ("ADA", "one")


def test_files_of_format_1_are_read_and_a_newer_one_is_not_overwritten():
    files.data_folder().mkdir(parents=True)
    path = files.data_folder() / "preferences.json"
    path.write_text('{"name": "Ada", "bell": false, "version": 1}')
    assert files.load_preferences() == files.Preferences("Ada", bell=False)
    token = files.data_folder() / "tokens" / "8a8a1a9fe8565d64-fdee430d40bd57de.json"
    token.parent.mkdir()
    token.write_text('{"name": "Ada", "token": "secret", "in_use": true, "version": 1}')
    assert next(TokenFiles("Bo", any_name=True).candidates("den")) == ("Ada", "secret")
    path.write_text('{"name": "Ada", "version": 2}')
    files.save_preferences(name="Bo")
    assert json.loads(path.read_text())["name"] == "Ada"

"""Connecting and reconnecting, over real sockets."""

import pytest
import trio

from tests.client.stand_in import StandIn
from uno_client import Reconnecting, connect
from uno_protocol import UnoError, messages, requests


async def until(connection, type_):
    with trio.fail_after(30):
        async for message in connection:
            if isinstance(message, type_):
                return message
    raise AssertionError("The connection ended.")


async def test_a_refusal_is_raised_as_itself_and_a_taken_name_gets_a_number(served):
    with pytest.raises(UnoError) as caught:
        async with connect(served.address, "Ada"), connect(served.address, "Ada") as second:
            assert second.welcome.name == "Ada 2"
            await second.request(requests.JoinTable(7))
    assert caught.value.code == "no_such_table"


async def test_it_comes_back_to_its_table_by_itself(served):
    async with connect(served.address, "Ada") as connection:
        await connection.request(requests.CreateTable())
        served.links[0].close()
        seen = [type(await anext(connection)).__name__ for _ in range(5)]
    assert seen == ["Welcome", "Table", "Reconnecting", "Welcome", "Table"]
    assert connection.welcome.resumed


async def test_it_gives_up_when_its_patience_ends(served):
    with pytest.raises(ConnectionError, match="was lost"):
        async with connect(served.address, "Ada", patience=0) as connection:
            served.links[0].close()
            await until(connection, Reconnecting)


async def test_another_server_at_the_same_address_is_told_nothing(served):
    async with connect(served.address, "Ada", password="teatime") as connection:
        await connection.request(requests.CreateTable())
        served.stand_in = other = StandIn(needs_password=True)
        served.links[0].close()
        await until(connection, Reconnecting)
        assert "Another server" in (await until(connection, Reconnecting)).reason
        served.stand_in = None
        assert (await until(connection, messages.Welcome)).table
    assert {request["type"] for request in other.heard} == {"info"}


@pytest.mark.parametrize(("asks", "sent"), [(False, None), (True, "teatime")])
async def test_a_password_goes_only_to_a_server_that_asks(served, asks, sent):
    served.stand_in = StandIn(needs_password=asks)
    async with connect(served.address, "Ada", password="teatime"):
        assert [hello.get("password") for hello in served.stand_in.all("hello")] == [sent]


async def test_a_server_that_repeats_the_id_does_not_cost_the_seat(served):
    async with connect(served.address, "Ada") as connection:
        await connection.request(requests.CreateTable())
        served.stand_in = StandIn(served.id)
        served.links[0].close()
        await until(connection, messages.Table)
        assert not (await until(connection, messages.Welcome)).resumed
        served.stand_in = None
        served.links[-1].close()
        welcome = await until(connection, messages.Welcome)
    assert (welcome.name, welcome.resumed, welcome.table) == ("Ada", True, 1)


async def test_a_server_that_welcomes_and_hangs_up_is_tried_ever_more_slowly(served):
    served.stand_in = StandIn(hangs_up=True)
    async with connect(served.address, "Ada"):
        await trio.sleep(1.2)
    assert len(served.stand_in.all("hello")) <= 5  # after 0, 0.1, 0.3, 0.7 and 1.5 seconds


async def test_a_reply_of_the_wrong_kind_is_an_error_that_names_it(served):
    served.stand_in = StandIn()
    with pytest.raises(ConnectionError, match="`ok` in reply to `list_tables`"):
        async with connect(served.address, "Ada") as connection:
            await connection.request(requests.ListTables())


async def test_a_malformed_update_ends_the_connection_for_good(served):
    served.stand_in = StandIn(ping=[{"type": "pong"}, {"type": "update", "seq": "one"}])
    with pytest.raises(ConnectionError, match="malformed"):
        async with connect(served.address, "Ada") as connection:
            connection.send(requests.Ping())
            await until(connection, Reconnecting)
    assert len(served.stand_in.all("hello")) == 1

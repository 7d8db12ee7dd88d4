"""Clients that sleep, and displays."""

from tests.harness import running, wait
from uno_server.config import limits


async def sleeping_guest(site):
    [ada], bo = await site.table("Ada"), await site.player("Bo", features=["sleeps"])
    await bo.do("join_table", table=1)
    await bo.drop()
    return ada, bo


async def display(site):
    tv = await site.player("TV", features=["display"])
    await tv.do("join_table", table=1)
    return tv


async def test_a_sleeping_phone_keeps_its_seat_for_minutes_whoever_else_comes(site):
    ada, _ = await sleeping_guest(site)
    await (await site.player("Cy")).do("join_table", table=1, spectate=True)
    await wait(limits.SLEEP_SECONDS - 1)
    assert len(ada.table["seats"]) == 2
    await wait(1)
    assert len(ada.table["seats"]) == 1


async def test_it_blocks_no_start_and_a_bot_plays_until_it_wakes(site):
    ada, bo = await sleeping_guest(site)
    assert ada.table["seats"][1]["ready"]  # or a client that waits for everyone would not start
    await ada.do("start")
    assert ada.table["seats"][1]["away"]
    bo = await site.player("Bo", token=bo.token, features=["sleeps"])
    assert bo.view["hand"] and not ada.table["seats"][1]["away"]


async def test_a_phone_that_is_awake_must_agree(site):
    ada, bo = await sleeping_guest(site)
    bo = await site.player("Bo", token=bo.token, features=["sleeps"])
    assert await ada.refused("start") == "not_ready"
    await ada.do("start", wait=True)
    await bo.drop()
    await wait(1)
    assert ada.table["status"] == "playing"


async def test_a_display_sees_what_a_spectator_sees_and_does_nothing_else(site):
    ada, _ = await site.match("Ada", "Bo")
    tv = await display(site)
    assert (tv.view["hand"], tv.view["counts"]) == ([], ada.view["counts"])
    assert ada.table["spectators"] == [] and (await ada.do("info"))["players"] == 2
    assert await tv.refused("chat", text="hi") == "not_allowed"
    assert await ada.refused("hand_over", name="TV") == "invalid"
    tv = await site.player("TV", token=tv.token)
    await tv.do("leave_table")
    await (tv := await site.player("TV", token=tv.token, features=["display"])).do("ping")
    assert await tv.refused("create_table") == "not_allowed"


async def test_a_display_keeps_no_match_running_and_no_table_open(site):
    [ada] = await site.match("Ada", bots=2)
    tv = await display(site)
    await ada.drop()
    told = len(tv.all("update"))
    await wait(1000)
    assert len(tv.all("update")) == told
    await (await site.player("Ada", token=ada.token)).do("leave_table")
    assert tv.all("removed") and site.server.lobby.tables == {}


async def test_a_display_keeps_no_server_running(autojump_clock):
    async with running(exit_when_idle=60) as site:
        [ada] = await site.table("Ada")
        await display(site)
        await ada.drop()
        await wait(60)
        assert site.server.stopping.is_set()


async def test_a_phone_that_sleeps_through_a_restart_keeps_its_seat(autojump_clock, tmp_path):
    async with running(tmp_path) as site:
        ada, _ = await sleeping_guest(site)
    async with running(tmp_path) as site:
        ada = await site.player("Ada", token=ada.token)
        await wait(limits.SLEEP_SECONDS - 1)
        await ada.do("start")
        assert ada.table["seats"][1]["away"]

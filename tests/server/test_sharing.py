"""Each table, the lobby and each connection get one thing done in a round of the outbox."""

import pytest
import trio

from tests.harness import framed, wait
from tests.server.storage.files import FLAT_OUT, POSITION

ROUND = 0.01


async def slow_rounds(site):
    """From now on, each round takes this long."""
    commit = site.server.outbox.saver.save

    async def slowly(batch, **options):
        await trio.sleep(ROUND)
        await commit(batch, **options)

    site.server.outbox.saver.save = slowly


async def test_a_table_of_bots_makes_one_move_a_round_and_drops_nobody(site):
    [ada] = await site.table("Ada", bots=2, spectate=True, rules={"target": 10_000}, clock=FLAT_OUT)
    await slow_rounds(site)
    await ada.ask("start")
    await wait(100.5 * ROUND)
    assert not ada.link.closed and 90 <= len(ada.all("update")) <= 100


@pytest.mark.parametrize(
    "flood",
    [{"type": "chat", "text": "hi"}, {"type": "list_tables"}, {"type": "get_leaderboard"}],
    ids=lambda flood: flood["type"],
)
async def test_a_crowd_has_one_share_however_many_they_are_and_a_quiet_table_does_not_wait(
    site, flood
):
    ada, bo = await site.match("Ada", "Bo", **POSITION)
    crowd = await site.table(*(f"Guest {number}" for number in range(10)))
    await slow_rounds(site)
    for guest in crowd:
        await guest.write(framed(flood | {"id": 0}) * 10)
    await ada.ask("move", turn=ada.view["turn"], move={"kind": "play", "card": "red-1"})
    await wait(2 * ROUND)
    assert bo.view["top"] == "red-1"

    def answered():
        return [sum(message.get("re") == 0 for message in guest.inbox) for guest in crowd]

    assert sum(answered()) <= 2
    await wait(60 * ROUND)
    assert 5 <= min(answered()) <= max(answered()) <= 7
    await wait(200 * ROUND)
    assert answered() == [10] * 10


async def test_a_player_is_not_shut_out_by_the_bots_or_the_chat_at_their_own_table(site):
    [ada] = await site.match("Ada", bots=1, **POSITION)
    talker = await site.player("Bo")
    await talker.do("join_table", table=1, spectate=True)
    await slow_rounds(site)
    await talker.write(framed({"type": "chat", "text": "hi"}) * 20)
    await ada.ask("move", turn=ada.view["turn"], move={"kind": "play", "card": "red-1"})
    await wait(6 * ROUND)
    assert ada.view["top"] == "red-1" and len(ada.all("chat")) < 5


async def test_lobby_pages_do_not_pile_up_behind_a_slow_disk(site):
    owners = [(await site.table(f"Owner {number}"))[0] for number in range(15)]
    watcher = await site.player("Bo")
    await watcher.do("list_tables", watch=True)
    site.server.store.delay = lambda: 20
    for owner in owners:
        await owner.ask("configure", rules={"target": 100})
        await wait(1)
    await wait(100)
    assert len(watcher.all("tables")) <= 4
    assert {table["rules"]["target"] for table in watcher.last("tables")["tables"]} == {100}

"""Programs on offer, inviting them, and declining."""

from tests.harness import wait
from uno_server.config import limits

HOUSE = {"name": "House", "help": "Never bluffs."}


async def on_offer(site, name="House"):
    bot = await site.player(name, program=True)
    await bot.do("offer", help="Never bluffs.")
    await wait(1)
    return bot


async def test_people_who_ask_for_words_are_told_of_offers_and_no_others(site):
    early, released = await site.player("Ada", features=["describe"]), await site.player("Bo")
    bot = await on_offer(site)
    late = await site.player("Cy", features=["describe"])
    assert early.last("offers")["offers"] == late.last("offers")["offers"] == [HOUSE]
    await bot.drop()
    await wait(1)
    assert early.last("offers")["offers"] == [] and not released.all("offers")


async def test_an_owner_invites_a_program_even_to_a_locked_table(site):
    ada = await site.player("Ada", features=["describe"])
    await ada.do("create_table", passcode="tea")
    bot = await on_offer(site)
    await ada.do("invite", name="house")
    await wait(1)
    assert bot.last("table")["seat"] == 1 and ada.table["seats"][1]["program"]
    assert ada.last("offers")["offers"] == []
    assert await ada.refused("invite", name="House") == "invalid"


async def test_only_an_owner_invites_and_only_between_matches(site):
    await on_offer(site)
    ada, bo = await site.table("Ada", "Bo")
    assert await bo.refused("invite", name="House") == "not_allowed"
    await ada.do("start")
    assert await ada.refused("invite", name="House") == "not_allowed"


async def test_an_offer_ends_when_its_program_takes_a_table_itself(site):
    [ada], bot = await site.table("Ada"), await on_offer(site)
    await bot.do("create_table")
    assert await ada.refused("invite", name="House") == "invalid"
    assert await bot.refused("offer", help="Again.") == "not_allowed"


async def test_offers_are_of_programs_in_plain_text_and_few(site):
    assert await (await site.player("Ada")).refused("offer", help="Me.") == "not_allowed"
    bot = await site.player("Last", program=True)
    assert await bot.refused("offer", help="\x1b[2J") == "invalid"
    for number in range(limits.OFFERS):
        await on_offer(site, f"Bot {number}")
    assert await bot.refused("offer", help="One too many.") == "not_allowed"


async def test_declining_changes_nothing(site):
    ada, _ = await site.match("Ada", "Bo")
    before = ada.last("update")
    await ada.do("decline", seq=before["seq"])
    assert ada.last("update") is before

"""The order of the seats, and who plays with whom."""

from random import Random

import pytest

TEAMS = {"teams": True}


def names(client):
    return [seat["name"] for seat in client.table["seats"]]


def partner_of(client, name):
    seated = names(client)
    return seated[(seated.index(name) + len(seated) // 2) % len(seated)]


async def test_the_owner_orders_and_shuffles_the_seats(site):
    ada, bo, _ = await site.table("Ada", "Bo", "Cy", bots=2)
    await ada.do("order_seats", names=["Cog", "Bo", "Bolt", "Cy", "Ada"])
    assert (bo.last("table")["seat"], ada.last("table")["seat"]) == (1, 4)
    await ada.do("order_seats")
    assert names(ada) != ["Cog", "Bo", "Bolt", "Cy", "Ada"] and len(set(names(ada))) == 5
    assert await ada.refused("order_seats", names=["Ada", "Bo", "Cy", "Cy", "Cog"]) == "invalid"
    assert await bo.refused("order_seats") == "not_allowed"
    await ada.do("start")
    assert await ada.refused("order_seats") == "not_allowed"


@pytest.mark.parametrize("seed", range(10))
async def test_partners_sit_opposite_however_the_table_grows_or_is_shuffled(site, seed):
    people = await site.table(*"ABCDEF", rules=TEAMS)
    order = Random(seed).sample(range(6), 6)
    pairs = [("ABCDEF"[a], "ABCDEF"[b]) for a, b in zip(order[::2], order[1::2], strict=True)]
    for picker, (_, picked) in zip(order[::2], pairs, strict=True):
        await people[picker].do("pick_partner", name=picked)
    for requests in ((), ("add_bot", "add_bot"), ("order_seats",), ("start",)):
        for request in requests:
            await people[0].do(request)
        assert all(partner_of(people[0], one) == other for one, other in pairs)


async def test_a_partner_cannot_be_taken_but_can_let_go(site):
    ada, bo, cy, _ = await site.table("Ada", "Bo", "Cy", "Di", rules=TEAMS)
    await ada.do("pick_partner", name="Bo")
    assert await cy.refused("pick_partner", name="Bo") == "not_allowed"
    assert await cy.refused("pick_partner", name="Cy") == "invalid"
    await bo.do("pick_partner", name="Cy")
    assert {s["name"]: s.get("partner") for s in ada.table["seats"]} == {
        "Ada": None,
        "Bo": "Cy",
        "Cy": "Bo",
        "Di": None,
    }
    await cy.do("leave_table")
    assert not any("partner" in seat for seat in ada.table["seats"])


async def test_teams_do_not_start_with_an_odd_number(site):
    [ada] = await site.table("Ada", bots=2, rules=TEAMS)
    assert "4, 6, 8 or 10 players, not 3" in (await ada.ask("start"))["message"]


async def test_someone_who_comes_with_a_partners_name_is_not_that_partner(site):
    [ada] = await site.table("Ada", bots=2, rules=TEAMS)
    await ada.do("pick_partner", name="Bolt")
    await (await site.player("Bolt")).do("join_table", table=1)
    partners = {seat["name"]: seat.get("partner") for seat in ada.table["seats"]}
    assert all(partners[other] == one for one, other in partners.items() if other)

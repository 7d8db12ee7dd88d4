"""Who may come to a table, and who may speak there."""

from tests.harness import running, wait


async def test_the_owner_hands_the_table_over_but_not_to_a_program(site):
    ada, bo = await site.table("Ada", "Bo")
    await (await site.player("House", program=True)).do("join_table", table=1)
    assert await ada.refused("hand_over", name="House") == "not_allowed"
    await ada.do("hand_over", name="bo")
    assert bo.table["owner"] == "Bo" and await ada.refused("add_bot") == "not_allowed"


async def test_someone_removed_stays_out_through_a_restart_until_let_back(autojump_clock, tmp_path):
    async with running(tmp_path) as site:
        ada, _ = await site.table("Ada", "Bo")
        await ada.do("remove", name="Bo")
    async with running(tmp_path) as site:
        ada, bo = await site.player("Ada", token=ada.token), await site.player("B O")
        assert ada.last("table")["removed"] == ["Bo"]
        assert await bo.refused("join_table", table=1, spectate=True) == "not_allowed"
        await ada.do("let_back", name="Bo")
        await bo.do("join_table", table=1)


async def test_a_muted_spectator_stays_muted_on_coming_back(site):
    ada, _ = await site.table("Ada", "Bo")
    cy = await site.player("Cy")
    await cy.do("join_table", table=1, spectate=True)
    assert await ada.refused("mute", name="Bo", muted=True) == "not_allowed"
    await ada.do("mute", name="Cy", muted=True)
    await cy.do("leave_table")
    await cy.do("join_table", table=1)
    assert await cy.refused("chat", text="hi") == "not_allowed"
    assert await cy.refused("react", reaction="laugh") == "not_allowed"
    await ada.do("mute", name="Cy", muted=False)
    await cy.do("react", reaction="laugh")
    assert (ada.last("reaction")["seat"], ada.last("reaction")["text"]) == (2, "ha!")


async def test_a_table_has_a_name_a_number_of_seats_and_a_code(site):
    [ada] = await site.table("Ada", max_seats=2, passcode="Tea Time")
    bo, cy = [await site.player(name, features=["describe"]) for name in ("Bo", "Cy")]
    [listed] = (await bo.do("list_tables"))["tables"]
    assert (listed["locked"], listed["max_seats"]) == (True, 2) and "Tea" not in str(listed)
    for fields in ({}, {"passcode": "coffee"}, {"spectate": True}):
        assert await bo.refused("join_table", table=1, **fields) == "bad_passcode"
    await bo.do("join_table", table=1, passcode="teatime")
    assert bo.last("table")["passcode"] == "Tea Time"
    await ada.do("edit_table", name=" The  kitchen", passcode="")
    assert await cy.refused("join_table", table=1) == "table_full"
    await ada.do("edit_table", max_seats=3)
    await cy.do("join_table", table=1)
    assert cy.table["name"] == "The kitchen"


async def test_an_older_client_finds_a_table_that_would_refuse_it_last_and_full(site):
    await site.table("Ada")
    bo, cy = await site.table("Bo", "Cy")
    di = await site.player("Di")
    await di.do("list_tables", watch=True)
    await bo.do("remove", name="Cy")
    await cy.do("list_tables", watch=True)
    await site.table("Eve", passcode="tea")
    await wait(1)

    def with_room(client):
        tables = client.last("tables")["tables"]
        return [(table["id"], len(table["seats"]) < table["max_seats"]) for table in tables]

    assert with_room(cy) == [(1, True), (2, False), (3, False)]
    assert with_room(di) == [(2, True), (1, True), (3, False)]


async def test_the_lobby_has_a_chat_of_its_own(site):
    [ada] = await site.table("Ada")
    bo, cy = [await site.player(name) for name in ("Bo", "Cy")]
    await bo.do("list_tables", watch=True)
    await cy.do("lobby_chat", text="Anyone?")
    assert bo.all("lobby_chat") == cy.all("lobby_chat") != [] == ada.all("lobby_chat")
    assert await ada.refused("lobby_chat", text="Here") == "not_allowed"
    assert await cy.refused("lobby_chat", text="\x1b[2J") == "invalid"

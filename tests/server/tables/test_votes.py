import pytest

from tests.harness import wait
from uno_server.config import limits

NAMES = ("Ada", "Bo", "Cy", "Di", "Eve")


async def accusing(site, people, reason="hint", **fields):
    """Ada accuses Bo."""
    hands = ["red-1", *["blue-1 blue-2"] * (people - 1 + fields.get("bots", 0))]
    clients = await site.match(
        *NAMES[:people], top="red-5", hands=hands, clock={"turn_ms": 0}, **fields
    )
    await clients[0].do("accuse", target=1, reason=reason)
    return clients


def state(client):
    return client.last("accusation")["verdict"], client.view["counts"][1]


async def test_the_accused_may_own_up(site):
    ada, bo = await accusing(site, 2)
    await bo.do("vote", accusation=1, guilty=True)
    assert state(ada) == ("owned_up", 4)


async def test_it_takes_at_least_two_votes_so_one_person_convicts_nobody(site):
    ada, bo = await accusing(site, 2, bots=2)
    await bo.do("vote", accusation=1, guilty=False)
    assert state(ada) == ("dismissed", 2)


@pytest.mark.parametrize(("people", "needed"), [(3, 2), (4, 2), (5, 3)])
async def test_it_takes_a_majority_of_the_others_with_the_accuser_as_a_yes(site, people, needed):
    ada, bo, *voters = await accusing(site, people)
    await bo.do("vote", accusation=1, guilty=False)
    for voter in voters[: needed - 1]:
        assert state(ada) == (None, 2)
        await voter.do("vote", accusation=1, guilty=True)
    assert state(ada) == ("guilty", 4)


async def test_nobody_votes_twice_or_late(site):
    ada, _, cy, di, eve = await accusing(site, 5)
    await cy.do("vote", accusation=1, guilty=False)
    assert [await c.refused("vote", accusation=1, guilty=True) for c in (ada, cy)] == [
        "not_allowed"
    ] * 2
    await di.do("vote", accusation=1, guilty=False)
    assert state(ada) == ("dismissed", 2)
    assert await eve.refused("vote", accusation=1, guilty=True) == "stale"


async def test_play_goes_on_during_a_vote_which_has_a_time_limit(site):
    ada, _, _ = await accusing(site, 3)
    await ada.move("draw")
    assert all(move["kind"] not in ("accuse", "vote") for move in ada.view["moves"])
    await wait(limits.VOTE_SECONDS)
    assert state(ada) == ("dismissed", 2)


async def test_one_accusation_per_player_per_round(site):
    ada, bo, cy = await accusing(site, 3)
    assert await cy.refused("accuse", target=0) == "not_allowed"
    await wait(limits.VOTE_SECONDS)
    assert await ada.refused("accuse", target=2) == "not_allowed"
    await bo.do("accuse", target=0)
    await ada.move("play", card="red-1")
    assert ada.last("accusation")["verdict"] == "dismissed"
    await wait(8)
    await ada.do("accuse", target=2)


async def test_a_rule_in_words_is_settled_by_the_same_vote(site):
    rules = {"hint_penalty": False, "custom_cards": [{"text": "Speak in rhyme."}]}
    ada, _, cy = await accusing(site, 3, "rule", rules=rules)
    await cy.do("vote", accusation=1, guilty=True)
    assert ada.events("penalized") == [{"kind": "penalized", "seat": 1, "reason": "rule"}]
    assert await cy.refused("accuse", target=0, reason="hint") == "not_allowed"


@pytest.mark.parametrize(
    "fields", [{"target": 0}, {"target": 2}, {"target": -1}, {"target": 1, "reason": "rule"}]
)
async def test_only_another_person_can_be_accused_of_what_the_table_forbids(site, fields):
    ada, _ = await site.match("Ada", "Bo", bots=1)
    assert await ada.refused("accuse", **fields) == "not_allowed"


async def test_someone_who_comes_back_is_told_of_the_vote(site):
    _, _, cy = await accusing(site, 3)
    await wait(10)
    again = await site.player("Cy", token=cy.token)
    assert again.inbox[-1] == cy.last("accusation") | {"remaining_ms": 20_000}


async def test_a_vote_goes_on_without_those_who_leave(site):
    ada, _, cy, di, _ = await accusing(site, 5)
    await cy.do("vote", accusation=1, guilty=True)
    await di.do("leave_table")
    assert state(ada) == ("guilty", 4)

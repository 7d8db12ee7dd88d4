"""No Mercy and Flip through the server: what is described, told again, and recorded."""

import json

from tests.harness import wait

DESCRIBE = {"features": ["describe"]}


async def test_a_client_is_told_the_sides_and_sees_backs_but_no_hidden_face(site):
    hands = ["red-flip/teal-9 red-1/pink-1 red-2/pink-2", "blue-7/orange-7 blue-8/orange-8"]
    ada, _ = await site.match(
        "Ada", "Bo", top="red-5/pink-5", hands=hands, rules={"preset": "flip"}
    )
    ada = await site.player("Ada", token=ada.token, **DESCRIBE)
    push = ada.last("table")
    assert [side["back"] for side in push["sides"].values()] == ["dark", "light"]
    assert [c for side in push["sides"].values() for c in side["colors"]] == list(push["colors"])
    assert ada.view["backs"][1] == ["orange-7", "orange-8"] and "hand_limit" not in ada.view
    assert "blue-7" not in json.dumps(ada.view | {"draw_back": None})
    await ada.move("play", card="red-flip")
    assert (ada.view["side"], ada.view["backs"][1]) == ("dark", ["blue-7", "blue-8"])
    assert (await ada.do("get_round"))["events"][-1] == ada.last("update")["events"][-1]


async def test_a_record_names_one_face_at_a_time_and_pads_the_backs_for_a_latecomer(site):
    hands = ["red-flip/teal-9", "blue-7/orange-7"]
    ada, _ = await site.match(
        "Ada", "Bo", top="red-5/pink-5", hands=hands, rules={"preset": "flip"}
    )
    await (await site.player("Cy")).do("join_table", table=1, next_round=True)
    await ada.move("play", card="red-flip")
    await wait(8)
    await ada.do("end_match")
    record = await (await site.player("Di", **DESCRIBE)).do("get_match", match=1)
    flipped = next(u["view"] for u in record["updates"] if u["view"]["phase"] == "round_over")
    assert (flipped["open_hands"], flipped["backs"]) == (
        [[], ["orange-7"], []],
        [[], ["blue-7"], []],
    )
    assert "/" not in json.dumps(record["updates"]) and list(record["sides"]) == ["light", "dark"]


async def test_a_spectator_who_comes_late_is_told_the_cards_that_roulette_turned_up(site):
    position = {"top": "red-5", "hands": ["wild-roulette red-1 red-2", "blue-1"]}
    ada, bo = await site.match(
        "Ada", "Bo", draws="red-3 blue-4", rules={"preset": "no_mercy"}, **position
    )
    await ada.move("play", card="wild-roulette")
    await bo.move("color", color="blue")
    cy = await site.player("Cy", **DESCRIBE)
    await cy.do("join_table", table=1, spectate=True)
    drew = (await cy.do("get_round"))["events"][-2]
    assert (drew["cards"], drew["face_up"], cy.view["hand_limit"]) == (
        ["red-3", "blue-4"],
        True,
        25,
    )

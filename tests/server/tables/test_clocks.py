import pytest

from tests.harness import framed, wait
from uno_engine.core.state import OpeningColor, ask
from uno_server.config import limits

HANDS = ["red-1 red-2 red-3", "red-4 red-6 red-7"]
POSITION = {"top": "red-5", "hands": HANDS, "draws": "blue-8 blue-8 blue-9 blue-9"}


async def test_a_decision_has_the_turn_and_then_the_bank(site):
    ada, bo = await site.match("Ada", "Bo", **POSITION)
    assert (ada.last("update")["remaining_ms"], ada.last("update")["banks_ms"]) == (
        30_000,
        [30_000] * 2,
    )
    await wait(40)
    await ada.move("play", card="red-1")
    assert bo.last("update")["banks_ms"] == [20_000, 30_000]
    await bo.move("play", card="red-4")
    await wait(49.9)
    assert ada.events("timed_out") == []
    await wait(0.2)
    assert [e["kind"] for e in bo.last("update")["events"]] == ["timed_out", "drew"]
    assert (bo.view["waiting"], bo.last("update")["banks_ms"]) == ([1], [0, 30_000])


async def test_the_next_round_opens_after_the_break_with_full_banks(site):
    ada, _ = await site.match("Ada", "Bo", top="red-5", hands=["red-1", "blue-1"])
    await wait(45)
    await ada.move("play", card="red-1")
    await wait(7.9)
    assert (ada.view["phase"], ada.last("update")["remaining_ms"]) == ("round_over", None)
    await wait(0.2)
    assert (ada.view["round"], ada.last("update")["banks_ms"]) == (2, [30_000] * 2)


async def test_a_call_a_catch_or_a_penalty_does_not_restart_the_clock(site):
    ada, bo = await site.match("Ada", "Bo", top="red-5", hands=["red-1 red-2", HANDS[1]])
    await ada.move("play", card="red-1")
    turn = ada.view["turn"]
    await wait(10)
    await bo.move("catch", target=0)
    await wait(10)
    await ada.move("play", card="red-2")
    assert ada.events("penalized") == [{"kind": "penalized", "seat": 0, "reason": "out_of_turn"}]
    assert (ada.view["turn"], ada.last("update")["remaining_ms"]) == (turn, 10_000)


@pytest.fixture
async def idle_twice(site):
    ada, bo = await site.match("Ada", "Bo", clock={"turn_ms": 5000, "bank_ms": 0}, **POSITION)
    await wait(5)
    await bo.move("play", card="red-4")
    assert not ada.table["seats"][0]["away"]
    await wait(5)
    assert ada.table["seats"][0]["away"]
    await bo.move("play", card="red-6", uno=True)
    return ada, bo


async def test_after_two_timeouts_in_a_row_a_bot_plays_at_bot_pace(idle_twice):
    ada, _ = idle_twice
    assert ada.view["moves"]
    await wait(1)
    assert ada.last("update")["events"][0]["kind"] == "played"


@pytest.mark.parametrize(
    "request_", [{"type": "take_back"}, {"type": "move", "turn": 0, "move": {"kind": "draw"}}]
)
async def test_asking_or_any_move_takes_the_seat_back(idle_twice, request_):
    ada, _ = idle_twice
    await ada.ask(**request_)
    await wait(4.9)
    assert not ada.table["seats"][0]["away"] and ada.view["waiting"] == [0]


async def test_a_move_between_two_timeouts_starts_the_count_again(site):
    ada, bo = await site.match("Ada", "Bo", clock={"turn_ms": 5000, "bank_ms": 0}, **POSITION)
    await wait(5)
    await bo.move("play", card="red-4")
    await ada.move("play", card="red-1")
    await bo.move("play", card="red-6")
    await wait(5)
    assert len(ada.events("timed_out")) == 2 and not ada.table["seats"][0]["away"]


async def test_stepping_away_gives_the_seat_to_a_bot_at_once(site):
    ada, _ = await site.match("Ada", "Bo", **POSITION)
    await ada.do("step_away")
    await wait(1)
    assert ada.view["counts"] == [2, 3]


async def test_a_bot_waits_before_a_catch_too(site):
    [ada] = await site.match("Ada", bots=1, top="red-5", hands=["red-1 red-2", HANDS[1]])
    await ada.move("play", card="red-1")
    await wait(0.99)
    assert ada.view["moves"] == [{"kind": "uno"}]
    await wait(0.02)
    assert (ada.view["counts"], ada.view["waiting"]) == ([3, 3], [1])
    await wait(1)
    assert ada.view["waiting"] == [0]


async def test_a_bot_waits_twice_as_long_while_a_person_could_catch(site):
    ada, _ = await site.match("Ada", "Bo", bots=1, top="red-5", hands=["red-1 red-2", *HANDS])
    await ada.move("play", card="red-1")
    await wait(1.99)
    assert ada.events("caught") == []
    await wait(0.02)
    assert ada.events("caught") == [{"kind": "caught", "seat": 2, "target": 0}]


async def test_without_a_limit_only_a_disconnected_player_times_out(site):
    ada, bo = await site.match("Ada", "Bo", clock={"turn_ms": 0}, **POSITION)
    await wait(3600)
    assert bo.last("update")["remaining_ms"] is None
    await ada.drop()
    await wait(limits.UNLIMITED_TURN_SECONDS - 1)
    assert bo.events("timed_out") == []
    await wait(1)
    assert len(bo.events("timed_out")) == 1


async def test_a_table_that_nobody_is_connected_to_stands_still_and_starts_afresh(site):
    [ada] = await site.match("Ada", bots=1, **POSITION)
    await wait(20)
    await ada.drop()
    await wait(3600)
    again = await site.player("Ada", token=ada.token)
    assert again.last("update") == ada.last("update") | {"events": []}


async def test_a_pause_keeps_the_time_that_was_left(site):
    ada, bo = await site.match("Ada", "Bo", **POSITION)
    await wait(12)
    await ada.do("pause")
    assert bo.table["paused"] and ada.view["moves"] == []
    assert await ada.refused("move", turn=ada.view["turn"], move={"kind": "draw"}) == "not_allowed"
    await wait(3600)
    await ada.do("resume")
    assert ada.view["moves"] and ada.last("update")["remaining_ms"] == 18_000


async def test_others_can_resume_if_the_owner_has_gone(site):
    ada, bo = await site.match("Ada", "Bo")
    await ada.do("pause")
    await ada.drop()
    await bo.do("resume")
    assert not bo.table["paused"]


async def test_those_who_discard_share_one_turn_time_without_banks(site):
    rules = {"custom_cards": [{"effect": "all_to_three"}]}
    hands = ["wild-custom1 red-1 red-2 red-3 red-4", "blue-1 blue-2 blue-3 blue-4 blue-5"]
    ada, bo = await site.match("Ada", "Bo", rules=rules, top="red-5", hands=hands)
    await ada.move("play", card="wild-custom1", color="red")
    await wait(20)
    await bo.move("discard", card="blue-5", left=2)
    await wait(10)
    assert [event["seat"] for event in ada.events("timed_out")] == [0, 1]
    assert (ada.view["counts"], ada.last("update")["banks_ms"]) == ([3, 3], [30_000] * 2)


async def into_phase(site, phase):
    """Three people. Bo must decide in this phase, with the draw pile just reshuffled."""
    cards = [{"effect": "joke"}, {"steps": [{"who": "next", "what": "go_to", "n": 2}]}]
    hands = [
        "red-1 wild-draw4 wild-custom1 wild-custom2",
        "blue-1 blue-2 blue-3",
        "green-1 green-2",
    ]
    ada, bo, cy = await site.match(
        "Ada", "Bo", "Cy", rules={"custom_cards": cards}, top="yellow-1", hands=hands
    )
    game = site.game(ada)
    game.match.draw_pile, game.match.discard_pile[:0] = [], ["red-8"] * 9
    await cy.move("play", card="green-1")  # out of turn: the penalty makes the reshuffle
    assert cy.events("reshuffled")
    card = {"respond": "wild-draw4", "joke": "wild-custom1", "discard": "wild-custom2"}.get(phase)
    await ada.move("play", card=card or "red-1", color=card and "red")
    if phase == "drawn":
        await bo.move("draw")
    if phase == "joke":
        await cy.move("pass")
    if phase == "color":
        game.match.discard_pile[-1], game.match.color = "wild", None
        ask(game.match, OpeningColor(1))
        game.publish([])
        await wait(0)
    assert (ada.view["phase"], ada.view["waiting"]) == (phase, [1])
    return ada, bo


NEXT = {"play": 2, "drawn": 2, "respond": 2, "color": 1, "joke": 1, "discard": 1}


@pytest.mark.parametrize("phase", NEXT)
async def test_after_a_timeout_in_each_phase_the_right_seat_is_next(site, phase):
    ada, _ = await into_phase(site, phase)
    await wait(30 if phase in ("joke", "discard") else 60)
    assert len(ada.events("timed_out")) == 1
    assert (ada.view["phase"], ada.view["waiting"]) == ("play", [NEXT[phase]])


@pytest.mark.parametrize("phase", NEXT)
async def test_after_a_player_leaves_in_each_phase_their_bot_decides_and_the_next_seat_follows(
    site, phase
):
    ada, bo = await into_phase(site, phase)
    await bo.do("leave_table")
    assert (ada.view["phase"], ada.view["waiting"]) == (phase, [1])
    await wait(10)
    assert (ada.view["phase"], ada.view["waiting"], len(ada.view["counts"])) == ("play", [2], 3)


async def test_stepping_away_and_back_buys_no_time(site):
    ada, _ = await site.match("Ada", "Bo", **POSITION)
    await wait(55)
    await ada.write(framed({"type": "step_away"}) + framed({"type": "take_back"}))
    await wait(5)
    assert len(ada.events("timed_out")) == 1 and ada.last("update")["banks_ms"][0] == 0

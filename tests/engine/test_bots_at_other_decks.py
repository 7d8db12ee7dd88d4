"""What the bots make of No Mercy and Flip."""

from random import Random

import pytest

from tests.engine.table import deal
from uno_engine.bots import BOTS
from uno_engine.views import events_for
from uno_protocol import Move, events

CAREFUL = pytest.mark.parametrize("level", ["normal", "hard"])
SEVEN = "green-1 green-2 green-3 green-4 green-6 green-9 green-8"


def bot_at(game, level, seat=0):
    bot = BOTS[level](game.match.rules, seat, Random(0))
    bot.hear([events.TurnedUp(game.top)])
    return bot


def choice(level, top, hands, **rules):
    game = deal(top, hands, preset="no_mercy", **rules)
    return bot_at(game, level).choose(game.view(0))


@CAREFUL
def test_careful_bots_shed_a_color_at_once_and_call_uno_if_one_card_is_left(level):
    hand = "red-9 red-8 red-discard_all red-1 blue-2"
    assert choice(level, "red-5", [hand, SEVEN]) == Move("play", "red-discard_all", uno=True)


@CAREFUL
def test_careful_bots_go_out_by_discarding_all_even_where_it_may_not_be_a_last_card(level):
    hands = ["red-9 red-discard_all red-1", SEVEN]
    assert choice(level, "red-5", hands, last_card="number").card == "red-discard_all"


@CAREFUL
def test_careful_bots_draw_rather_than_trade_a_small_hand_for_a_big_one(level):
    assert choice(level, "red-5", ["red-7 blue-1", SEVEN]) == Move("draw")


@CAREFUL
def test_careful_bots_do_not_send_a_stack_at_themselves(level):
    for spare, kind in (("blue-1", "accept"), ("blue-draw4", "play")):
        hands = [f"red-draw2 {SEVEN}", f"wild-reverse4 {spare} blue-2"]
        game = deal("red-5", hands, preset="no_mercy")
        game.play(0, "red-draw2")
        assert bot_at(game, level, 1).choose(game.view(1)).kind == kind


@CAREFUL
def test_at_roulette_careful_bots_pick_the_color_that_is_likeliest_to_come(level):
    game = deal("red-5", [f"wild-roulette {SEVEN}", "red-1 blue-1 green-1"], preset="no_mercy")
    game.play(0, "wild-roulette")
    assert bot_at(game, level, 1).choose(game.view(1)) == Move("color", color="yellow")


def test_hard_remembers_the_hand_that_it_traded_away():
    game = deal("red-5", ["red-7 blue-3 blue-4", SEVEN], preset="no_mercy")
    bot = bot_at(game, "hard")
    bot.choose(game.view(0))
    game.play(0, "red-7", target=1)
    bot.hear(events_for(game.news, 0))
    assert bot.memory.hands[1] == [{"blue-3"}, {"blue-4"}]


@pytest.mark.parametrize(("back", "card"), [("wild", "red-1"), ("teal-1", "red-flip")])
def test_hard_does_not_flip_an_opponent_s_last_card_into_a_wild_one(back, card):
    hands = ["red-flip/pink-1 red-1/pink-2 blue-2/pink-3 blue-3/pink-4", f"green-7/{back}"]
    game = deal("red-5", hands, preset="flip")
    assert bot_at(game, "hard").choose(game.view(0)).card == card


@pytest.mark.parametrize(("seen", "picked"), [("teal", "pink"), ("pink", "teal")])
def test_after_a_flip_hard_avoids_the_color_that_it_saw_on_an_opponent_s_backs(seen, picked):
    own = "red-1/orange-9 blue-1/wild blue-2/teal-2 blue-3/pink-2"
    game = deal("red-5/purple-5", [own, f"red-flip/{seen}-1 green-7/{seen}-7"], preset="flip")
    bot = bot_at(game, "hard")
    bot.choose(game.view(0))
    for seat, card in ((0, "red-1"), (1, "red-flip")):
        game.play(seat, card, uno=True)
        bot.hear(events_for(game.news, 0))
    assert bot.choose(game.view(0)) == Move("play", "wild", picked)

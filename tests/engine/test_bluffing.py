import pytest

from tests.engine.table import deal


def dared(hand, top="red-5", **rules):
    game = deal(top=top, hands=[f"wild-draw4 {hand}", "blue-1 blue-2", "green-1 green-2"], **rules)
    game.play(0, "wild-draw4", color="blue", uno=True)
    return game


def test_the_next_player_may_accept_or_challenge_and_nothing_else():
    game = dared("red-9")
    assert (game.phase, game.pending_draw, game.moves(1)) == ("respond", 4, "accept challenge")


def test_accepting_draws_four_and_loses_the_turn():
    game = dared("red-9")
    game.accept(1)
    assert (game.counts, game.waiting) == ([1, 6, 2], [2])


def test_a_caught_bluffer_draws_the_four_and_the_card_and_color_stay():
    game = dared("red-9")
    game.challenge(1)
    assert (game.counts, game.waiting, game.phase) == ([5, 2, 2], [1], "play")
    assert (game.top, game.color) == ("wild-draw4", "blue")


@pytest.mark.parametrize("hand", ["green-9", "green-5", "wild", "wild-draw4", "blue-9"])
def test_without_the_color_in_force_it_is_honest_and_the_challenger_draws_six(hand):
    game = dared(hand)
    game.challenge(1)
    assert (game.counts, game.waiting) == ([1, 8, 2], [2])


def test_the_challenger_alone_sees_the_hand():
    game = dared("red-9 green-3")
    game.challenge(1)
    assert game.events("hand_shown", seat=1) == [{"seat": 0, "cards": ["red-9", "green-3"]}]
    assert [game.events("hand_shown", seat) for seat in (0, 2, None)] == [[], [], []]


def test_the_hand_is_judged_as_it_was_when_the_card_was_played():
    game = deal("red-5", ["wild-draw4 green-9", "blue-1", "green-1"], draws="red-1 red-2")
    game.play(0, "wild-draw4", color="blue")
    game.catch(2, target=0)
    game.challenge(1)
    assert game.events("hand_shown", seat=1) == [{"seat": 0, "cards": ["green-9"]}]
    assert game.counts == [3, 7, 1]


def test_a_wild_draw_four_once_played_as_red_is_innocent_on_yellow_after_a_reshuffle():
    game = deal("blue-5", ["wild-draw4 red-3 red-4", "green-1", "red-8 red-9 green-2"], draws="")
    game.play(0, "wild-draw4", color="red")
    game.accept(1)
    game.play(2, "red-8")
    game.match.discard_pile.append("yellow-8")
    game.match.color = "yellow"
    game.piles(under="wild-draw4")
    game.draw(0)
    game.play(0, "wild-draw4", color="green")
    game.challenge(1)
    assert game.events("challenged") == [{"seat": 1, "target": 0, "guilty": False}]


@pytest.mark.parametrize(("hand", "guilty"), [("yellow-9", True), ("red-9", False)])
def test_a_wild_draw_four_on_another_is_judged_against_the_color_that_was_picked(hand, guilty):
    game = dared(hand, top="wild-draw4:yellow")
    game.challenge(1)
    assert game.events("challenged")[0]["guilty"] is guilty


def test_without_bluffing_the_dishonest_play_is_refused():
    game = deal("red-5", ["wild-draw4 red-9", "blue-1"], bluffing=False)
    assert game.refusal(0, "play", card="wild-draw4", color="blue") == "illegal_move"


def test_without_bluffing_there_is_no_challenge():
    game = dared("green-9", bluffing=False)
    assert (game.counts, game.phase, game.waiting) == ([1, 6, 2], "play", [2])


def test_without_bluffing_a_drawn_wild_draw_four_that_would_be_a_bluff_does_not_fit():
    game = deal("red-5", ["red-9", "blue-1"], draws="wild-draw4", bluffing=False)
    game.draw(0)
    assert game.waiting == [1]

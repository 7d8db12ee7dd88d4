import pytest

from tests.engine.table import deal


def test_the_winner_scores_all_the_other_hands():
    hands = ["red-1", "blue-9 blue-0 blue-skip red-reverse red-draw2", "wild wild-draw4"]
    game = deal("red-5", [*hands, "wild-swap wild-custom1"], preset="modern")
    game.play(0, "red-1")
    assert (game.phase, game.scores, game.waiting) == ("round_over", [69 + 100 + 80, 0, 0, 0], [])
    assert game.events("round_ended")[0]["hands"][2] == ["wild", "wild-draw4"]


@pytest.mark.parametrize(
    ("card", "color", "drawn"), [("red-draw2", None, 2), ("wild-draw4", "red", 4)]
)
def test_a_last_draw_card_still_makes_the_next_player_draw_and_those_count(card, color, drawn):
    game = deal("red-5", [card, "blue-1"], draws="green-3 green-3 yellow-3 yellow-3")
    game.play(0, card, color=color)
    assert (game.phase, game.scores) == ("round_over", [1 + 3 * drawn, 0])


@pytest.mark.parametrize("card", ["wild-swap", "wild-custom3"])
def test_swap_hands_or_a_customizable_card_played_last_is_a_plain_wild(card):
    game = deal("red-5", [card, "blue-1"], preset="modern")
    game.play(0, card, color="red")
    assert (game.counts, game.scores) == ([0, 1], [1, 0])


@pytest.mark.parametrize(("before", "winners"), [(490, []), (491, [0])])
def test_the_match_ends_when_someone_has_500_or_more(before, winners):
    game = deal("red-5", ["red-1", "blue-9"])
    game.match.scores = [before, 499]
    game.play(0, "red-1")
    assert (game.winners, game.phase) == (winners, "match_over" if winners else "round_over")


def test_a_target_of_zero_is_one_round_even_if_it_scores_nothing():
    game = deal("red-5", ["red-1", "blue-0"], target=0)
    game.play(0, "red-1")
    assert game.winners == [0]


def test_under_lowest_each_scores_their_own_hand_and_ties_share_the_win():
    game = deal("red-5", ["red-1", "blue-9", "wild"], scoring="lowest", target=100)
    game.match.scores = [19, 10, 50]
    game.play(0, "red-1")
    assert (game.scores, game.winners) == ([19, 19, 100], [0, 1])


def test_under_last_standing_the_rest_play_on_until_one_is_left():
    game = deal("red-5", ["red-1", "red-2 red-3", "red-4"], scoring="last_standing")
    game.play(0, "red-1")
    assert (game.finished, game.waiting) == ([0], [1])
    game.play(1, "red-2")
    game.play(2, "red-4")
    assert (game.phase, game.finished, game.winners) == ("match_over", [0, 2], [0])
    assert game.scores == [0, 0, 0]


def test_no_card_touches_someone_who_is_out():
    hands = ["red-1", "red-2 wild-swap red-3", "red-draw2 red-6 red-8"]
    game = deal("red-5", hands, scoring="last_standing", swap_hands=True)
    game.play(0, "red-1")
    assert {move.target for move in game.view(1).moves} == {None, 2}
    game.play(1, "red-2")
    game.play(2, "red-draw2")
    assert (game.counts, game.waiting) == ([0, 4, 2], [2])


def test_a_reverse_skips_once_only_two_hold_cards():
    game = deal("red-5", ["red-1", "red-reverse red-2 red-3", "red-4"], scoring="last_standing")
    game.play(0, "red-1")
    game.play(1, "red-reverse")
    assert game.waiting == [1]


def test_a_last_skip_still_works_on_those_who_play_on():
    game = deal("red-5", ["red-skip", "red-2", "red-4"], scoring="last_standing")
    game.play(0, "red-skip")
    assert game.waiting == [2]

"""`teams` and `partner_hands`."""

import pytest

from tests.engine.table import deal
from tests.engine.test_knock_outs import FOURTEEN
from uno_engine.match import allowed_seats, new_match
from uno_protocol import Rules


def test_teams_are_for_an_even_number_from_four_that_the_deck_can_deal_to():
    assert allowed_seats(Rules(teams=True)) == [4, 6, 8, 10]
    assert allowed_seats(Rules(teams=True, hand_size=14)) == [4, 6]
    with pytest.raises(ValueError, match="for 4, 6, 8 or 10 players, not 5"):
        new_match(Rules(teams=True), 5, b"odd")


def test_when_either_goes_out_both_score_the_opponents_hands_and_both_win():
    game = deal("red-5", ["red-1", "blue-2", "wild", "blue-3"], teams=True, target=5)
    game.play(0, "red-1")
    assert (game.scores, game.winners) == ([5, 0, 5, 0], [0, 2])


def test_under_lowest_each_other_team_gains_its_two_hands():
    hands = ["red-1", "blue-1", "blue-2", "wild", "blue-4", "blue-8"]
    game = deal("red-5", hands, teams=True, scoring="lowest", target=10)
    game.play(0, "red-1")
    assert (game.scores, game.winners) == ([0, 5, 10, 0, 5, 10], [0, 3])


def test_cards_hit_a_partner_like_anyone_else():
    hands = ["wild-custom1 red-1 red-2", "blue-1", "blue-2", "blue-3"]
    game = deal("red-5", hands, teams=True, cards=["others draw 2"])
    game.play(0, "wild-custom1", color="red")
    assert game.counts == [2, 3, 3, 3]


def test_nobody_catches_a_partner():
    game = deal("red-5", ["red-1 red-2", "blue-2", "blue-3", "blue-4"], teams=True)
    game.play(0, "red-1")
    assert (game.moves(2), game.moves(3)) == ("", "catch")
    assert game.refusal(2, "catch", target=0) == "illegal_move"


def test_with_mercy_a_team_is_out_when_both_are():
    game = deal("red-5", [FOURTEEN, "red-1 red-2 red-3", FOURTEEN, "wild"], teams=True, mercy=15)
    game.draw(0)
    game.play(1, "red-1")
    assert game.phase == "play"
    game.draw(2)
    assert (game.points, game.winners) == ([0, 500, 0, 500], [1, 3])


def test_a_partner_who_was_knocked_out_shares_the_win_and_counts_for_nobody():
    game = deal("red-5", [FOURTEEN, "red-1 red-2", "red-3", "blue-4"], teams=True, mercy=15)
    game.draw(0)
    game.play(1, "red-1", uno=True)
    game.play(2, "red-3")
    assert game.points == [6, 0, 6, 0]


def test_partner_hands_shows_a_hand_to_the_partner_alone():
    hands = ["red-1", "blue-1", "green-1", "yellow-1"]
    game = deal("red-5", hands, teams=True, partner_hands=True)
    assert game.view(0).open_hands == [None, None, ["green-1"], None]
    assert game.view(3).open_hands == [None, ["blue-1"], None, None]
    assert game.view(None).open_hands == []
    assert deal("red-5", hands, teams=True).view(0).open_hands == []
    assert deal("red-5", hands, partner_hands=True).view(0).open_hands == []

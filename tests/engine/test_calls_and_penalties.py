import pytest

from tests.engine.table import deal
from uno_engine.match import penalize


@pytest.fixture
def game():
    return deal("red-5", ["red-1 red-2", "red-3 blue-2 blue-3", "red-4 green-2 green-3"], "blue-9")


def test_whoever_goes_down_to_one_card_without_calling_can_be_caught_by_anyone(game):
    game.play(0, "red-1")
    assert [game.moves(seat) for seat in range(3)] == ["uno", "catch red-3 draw", "catch"]
    turn = game.turn
    game.catch(2, target=0)
    assert (game.counts, game.turn, game.waiting) == ([3, 3, 3], turn, [1])
    assert game.refusal(1, "catch", target=0) == "illegal_move"


def test_uno_may_be_called_with_the_move(game):
    game.play(0, "red-1", uno=True)
    assert (game.events("uno_called"), game.uncalled) == ([{"seat": 0}], [])


def test_uno_may_be_called_after_the_move_whatever_its_turn(game):
    game.play(0, "red-1")
    game.move(0, "uno", turn=-1)
    assert game.refusal(1, "catch", target=0) == "illegal_move"


def test_a_call_that_is_not_due_is_ignored_with_a_card_and_refused_alone(game):
    game.play(0, "red-1")
    game.play(1, "red-3", uno=True)
    assert game.events("uno_called") == []
    assert game.refusal(1, "uno") == "illegal_move"


def test_the_chance_to_catch_ends_with_the_next_decision(game):
    game.play(0, "red-1")
    game.draw(1)
    assert game.refusal(2, "catch", target=0) == "illegal_move"


def test_a_false_catch_costs_nothing(game):
    assert game.refusal(1, "catch", target=0) == "illegal_move"
    assert game.refusal(1, "catch", target=99) == "illegal_move"


def test_a_player_who_called_then_drew_and_is_down_to_one_again_must_call_again():
    game = deal("red-5", ["red-1 blue-2", "red-3 red-4 red-6"], draws="red-9")
    game.play(0, "red-1", uno=True)
    game.play(1, "red-3")
    game.draw(0)
    game.play(0, "red-9")
    assert game.uncalled == [0]


def test_a_one_card_hand_received_in_a_swap_needs_no_call():
    game = deal("red-5", ["wild-swap red-1", "blue-1", "green-1 green-2"], swap_hands=True)
    game.play(0, "wild-swap", color="red", target=1)
    assert (game.counts, game.uncalled) == ([1, 1, 2], [])


def test_a_card_played_out_of_turn_stays_in_the_hand_and_costs_one(game):
    turn = game.turn
    game.play(1, "red-3")
    assert (game.hand(1), game.top) == ("red-3 blue-2 blue-3 blue-9", "red-5")
    assert (game.turn, game.waiting) == (turn, [0])


def test_playing_out_of_turn_is_punished_once_per_decision(game):
    game.play(2, "red-4")
    assert game.refusal(2, "play", card="red-4") == "not_your_turn"
    game.play(0, "red-1")
    game.play(2, "red-4")
    assert game.counts[2] == 5


def test_a_late_move_is_never_punished(game):
    turn = game.turn
    game.play(0, "red-1")
    assert game.refusal(0, "play", turn=turn, card="red-2") == "stale"


def test_only_playing_a_held_card_is_out_of_turn(game):
    assert game.refusal(1, "play", card="red-9") == "illegal_move"
    assert game.refusal(1, "draw") == "not_your_turn"


def test_with_the_rule_off_or_between_rounds_it_is_only_refused():
    game = deal("red-5", ["red-1", "red-3"], out_of_turn_penalty=False)
    assert game.refusal(1, "play", card="red-3") == "not_your_turn"
    game = deal("red-5", ["red-1", "red-3"])
    game.play(0, "red-1")
    assert game.refusal(1, "play", card="red-3") == "not_your_turn"


@pytest.mark.parametrize("reason", ["hint", "rule"])
def test_a_lost_vote_costs_two_cards_and_leaves_the_decision_open(game, reason):
    turn = game.turn
    penalize(game.match, 2, reason)
    assert (game.counts, game.turn) == ([2, 3, 5], turn)

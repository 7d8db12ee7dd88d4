import pytest

from tests.engine.table import deal

OTHERS = ["blue-1 blue-2", "green-1 green-2"]


def test_a_card_fits_by_color_number_or_symbol_and_a_wild_always_does():
    game = deal(top="red-5", hands=["red-9 blue-5 blue-6 wild", *OTHERS])
    assert game.moves(0) == "red-9 blue-5 wild draw"
    assert game.refusal(0, "play", card="blue-6") == "illegal_move"
    assert deal(top="red-skip", hands=["blue-skip blue-6", *OTHERS]).moves(0) == "blue-skip draw"


def test_the_first_move_is_no_bluff():
    assert (
        deal(top="red-5", hands=["wild-draw4 red-1", *OTHERS]).moves(0) == "red-1 wild-draw4 draw"
    )


def test_after_a_wild_only_the_picked_color_or_another_wild_fits():
    game = deal(top="red-5", hands=["wild red-1 red-2", "red-5 blue-2 wild-draw4", "green-1"])
    game.play(0, "wild", color="blue")
    assert game.moves(1) == "blue-2 wild-draw4 draw"


def test_a_wild_needs_a_color_and_may_keep_the_current_one():
    game = deal(top="red-5", hands=["wild red-1 red-2", *OTHERS])
    assert game.refusal(0, "play", card="wild") == "illegal_move"
    assert game.refusal(0, "play", card="red-1", color="blue") == "illegal_move"
    game.play(0, "wild", color="red")
    assert game.color == "red"


def test_a_play_is_listed_once_per_distinct_card_and_color():
    game = deal(top="red-5", hands=["red-1 red-1 wild wild", *OTHERS])
    assert len(game.view(0).moves) == 1 + 4 + 1


def test_one_may_draw_while_holding_a_playable_card_and_then_play_only_the_drawn_one():
    game = deal(top="red-5", hands=["red-1 red-2", *OTHERS], draws="red-9")
    game.draw(0)
    assert (game.phase, game.moves(0), game.view(0).drawn) == ("drawn", "red-9 pass", "red-9")
    assert game.refusal(0, "play", card="red-1") == "illegal_move"
    game.play(0, "red-9")
    assert (game.top, game.waiting) == ("red-9", [1])


def test_a_drawn_card_may_be_kept():
    game = deal(top="red-5", hands=["blue-3", *OTHERS], draws="red-9")
    game.draw(0)
    game.keep(0)
    assert (game.hand(0), game.waiting) == ("blue-3 red-9", [1])


def test_a_drawn_card_that_does_not_fit_ends_the_turn():
    game = deal(top="red-5", hands=["red-1", *OTHERS], draws="blue-9")
    game.draw(0)
    assert (game.phase, game.waiting) == ("play", [1])


def test_a_second_draw_in_one_turn_is_refused():
    game = deal(top="red-5", hands=["blue-3", *OTHERS], draws="red-9")
    game.draw(0)
    assert game.refusal(0, "draw") == "illegal_move"


def test_nobody_can_pass_without_drawing():
    assert deal(top="red-5", hands=["blue-3", *OTHERS]).refusal(0, "pass") == "illegal_move"


def test_only_the_one_who_draws_is_told_the_card():
    game = deal(top="red-5", hands=["blue-3", *OTHERS], draws="red-9")
    game.draw(0)
    assert game.events("drew", seat=0) == [{"seat": 0, "count": 1, "cards": ["red-9"]}]
    assert game.events("drew", seat=1) == game.events("drew") == [{"seat": 0, "count": 1}]
    assert game.view(1).drawn is None


def test_a_skip_costs_the_next_player_the_turn():
    game = deal(top="red-5", hands=["red-skip red-1 red-2", *OTHERS])
    game.play(0, "red-skip")
    assert (game.waiting, game.events("skipped")) == ([2], [{"seat": 1}])


def test_a_reverse_turns_play_round():
    game = deal(top="red-5", hands=["red-reverse red-1 red-2", *OTHERS])
    game.play(0, "red-reverse")
    assert (game.direction, game.waiting, game.next) == (-1, [2], 1)


@pytest.mark.parametrize(("two_player_skip", "waiting"), [(True, [0]), (False, [1])])
def test_between_two_a_reverse_also_skips_unless_that_is_off(two_player_skip, waiting):
    game = deal("red-5", ["red-reverse red-1 red-2", "blue-1"], two_player_skip=two_player_skip)
    game.play(0, "red-reverse")
    assert game.waiting == waiting


def test_a_draw_two_makes_the_next_player_draw_two_and_lose_the_turn():
    game = deal(top="red-5", hands=["red-draw2 red-1 red-2", "blue-draw2 blue-1", "green-1"])
    game.play(0, "red-draw2")
    assert (game.counts, game.waiting) == ([2, 4, 1], [2])


def test_swap_hands_trades_all_cards_with_a_chosen_opponent():
    game = deal("red-5", ["wild-swap red-1 red-2 red-3", *OTHERS], swap_hands=True)
    assert game.refusal(0, "play", card="wild-swap", color="red", target=0) == "illegal_move"
    game.play(0, "wild-swap", color="green", target=2)
    assert (game.hand(0), game.hand(2)) == ("green-1 green-2", "red-1 red-2 red-3")
    assert (game.color, game.waiting) == ("green", [1])


def test_the_discards_are_reshuffled_in_the_middle_of_a_penalty():
    game = deal(top="red-5", hands=["red-draw2 red-1 red-2", *OTHERS])
    game.piles(draw="yellow-1", under="yellow-2 yellow-3")
    game.play(0, "red-draw2")
    assert game.events("reshuffled") == [{}]
    assert (game.counts[1], game.draw_pile, game.discard_pile, game.top) == (4, 2, 1, "red-draw2")


def test_the_wild_card_on_top_keeps_its_color_through_draws_and_a_reshuffle():
    game = deal(top="wild:yellow", hands=["red-1", *OTHERS])
    game.piles(draw="red-2", under="red-3 red-4")
    game.draw(0)
    game.draw(1)
    assert game.events("reshuffled") == [{}]
    assert (game.top, game.color) == ("wild", "yellow")


def test_with_both_piles_used_up_a_player_draws_what_there_is_and_play_goes_on():
    game = deal(top="red-5", hands=["red-draw2 red-1 red-2", *OTHERS])
    game.piles()
    game.play(0, "red-draw2")
    assert game.hand(1) == "blue-1 blue-2 red-5"
    game.draw(2)
    assert (game.events("drew"), game.waiting) == ([{"seat": 2, "count": 0}], [0])

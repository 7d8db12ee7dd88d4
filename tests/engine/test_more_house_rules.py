"""`multiple`, `last_card`, `play_drawn`, `uno_penalty`, `shuffle_hands` and newer written steps."""

import pytest

from tests.engine.table import deal, opening

OTHER = "green-1 green-2"


@pytest.mark.parametrize(
    ("multiple", "moves"), [("identical", "red-3 pass"), ("number", "red-3 blue-3 pass")]
)
def test_a_number_may_be_followed_by_its_twin_or_by_that_number(multiple, moves):
    game = deal("red-5", ["red-3 red-3 blue-3 red-4 wild", OTHER], multiple=multiple)
    game.play(0, "red-3")
    assert (game.phase, game.moves(0)) == ("again", moves)


def test_each_card_is_a_move_and_passing_stops():
    game = deal("red-5", ["red-3 blue-3 green-3 red-4", OTHER], multiple="number")
    game.play(0, "red-3")
    game.play(0, "blue-3")
    game.keep(0)
    assert (game.top, game.hand(0), game.waiting) == ("blue-3", "green-3 red-4", [1])


def test_a_run_can_end_the_round():
    game = deal("red-5", ["red-3 blue-3", OTHER], multiple="number")
    game.play(0, "red-3")
    assert game.moves(1) == "catch"
    game.play(0, "blue-3")
    assert game.finished == [0]


@pytest.mark.parametrize("hand", ["red-3 blue-4 blue-5", "red-skip red-skip blue-5"])
def test_nobody_is_asked_who_holds_no_such_number(hand):
    game = deal("red-5", [hand, OTHER, OTHER], multiple="number")
    game.play(0, hand.split()[0])
    assert game.phase == "play"


def test_nothing_follows_a_drawn_card_or_a_jump_in():
    hands = ["blue-3 blue-4", OTHER, "red-3 green-3 green-4"]
    game = deal("red-5", hands, draws="red-3", multiple="number", jump_in=True)
    game.draw(0)
    game.play(0, "red-3")
    assert game.waiting == [1]
    game.play(2, "red-3")
    assert (game.phase, game.waiting) == ("play", [0])


def test_force_play_does_not_force_a_run_and_a_timeout_stops_it():
    game = deal("red-5", ["red-3 blue-3 blue-4", OTHER], multiple="number", force_play=True)
    game.time_out(0)
    assert (game.hand(0), game.waiting, game.events("stopped")) == (
        "blue-3 blue-4",
        [1],
        [{"seat": 0}],
    )


@pytest.mark.parametrize(("card", "target"), [("red-7", 1), ("red-0", None)])
def test_with_seven_zero_sevens_and_zeros_go_singly(card, target):
    hands = [f"{card} {card} blue-4", f"blue-{card[-1]} green-1"]
    game = deal("red-5", hands, multiple="number", seven_zero=True)
    game.play(0, card, target=target)
    assert (game.phase, game.waiting) == ("play", [1])


@pytest.mark.parametrize(
    ("last_card", "allowed"),
    [("any", "red-1 red-skip wild"), ("no_wild", "red-1 red-skip"), ("number", "red-1")],
)
def test_last_card_says_what_a_player_may_go_out_on(last_card, allowed):
    for card in ("red-1", "red-skip", "wild"):
        game = deal("red-5", [card, OTHER], last_card=last_card)
        assert game.moves(0) == (f"{card} draw" if card in allowed.split() else "draw")


def test_whoever_cannot_go_out_draws_even_under_force_play_and_may_play_the_drawn_card():
    game = deal("red-5", ["wild", OTHER], draws="wild-draw4", last_card="no_wild", force_play=True)
    assert game.refusal(0, "play", card="wild", color="red") == "illegal_move"
    game.draw(0)
    assert game.moves(0) == "wild-draw4"


def test_a_card_that_cannot_be_last_cannot_be_stacked_as_the_last_either():
    game = deal("red-5", ["red-draw2 red-1 red-2", "blue-draw2"], last_card="number", stacking=True)
    game.play(0, "red-draw2")
    assert game.moves(1) == "accept"


def test_one_may_still_go_out_by_discarding():
    hands = ["wild-custom1 red-1 red-2", "wild"]
    game = deal("red-5", hands, cards=["discard_wilds"], last_card="no_wild")
    game.play(0, "wild-custom1", color="red")
    assert game.finished == [1]


def test_last_card_lapses_while_there_is_nothing_to_draw():
    game = deal("red-5", ["wild", OTHER], last_card="no_wild")
    game.piles(under="red-1")
    assert game.moves(0) == "draw"
    game.piles()
    assert game.moves(0) == "wild draw"


def test_play_drawn_forces_only_the_drawn_card():
    game = deal("red-5", ["red-1 blue-1", OTHER], draws="red-9", play_drawn=True)
    assert game.moves(0) == "red-1 draw"
    game.draw(0)
    assert game.moves(0) == "red-9"


def test_play_drawn_forces_no_bluff():
    game = deal("red-5", ["red-1 blue-1", OTHER], draws="wild-draw4", play_drawn=True)
    game.draw(0)
    assert game.moves(0) == "wild-draw4 pass"


def test_under_play_drawn_a_timeout_draws_and_plays():
    game = deal("red-5", ["blue-1 blue-2", OTHER], draws="wild", play_drawn=True)
    game.time_out(0)
    assert (game.top, game.color, game.waiting) == ("wild", "blue", [1])


def test_uno_penalty_is_what_being_caught_costs():
    game = deal("red-5", ["red-1 red-2", OTHER], uno_penalty=5)
    game.play(0, "red-1")
    game.catch(1, 0)
    assert game.counts == [6, 2]


def test_with_no_uno_penalty_there_are_no_calls_or_catches():
    game = deal("red-5", ["red-1 red-2", "blue-2 blue-3"], uno_penalty=0)
    game.play(0, "red-1", uno=True)
    assert (game.events("uno_called"), game.uncalled) == ([], [])
    assert (game.moves(0), game.moves(1)) == ("", "draw")


def test_shuffle_hands_deals_all_hands_out_singly_from_the_next_player_on():
    hands = ["wild-shuffle red-1", "blue-1", "green-1 green-2 green-3"]
    game = deal("red-5", hands, shuffle_hands=True)
    game.play(0, "wild-shuffle", color="red")
    assert (game.counts, game.waiting, game.uncalled) == ([1, 2, 2], [1], [])
    held = " ".join(map(game.hand, range(3))).split()
    assert sorted(held) == ["blue-1", "green-1", "green-2", "green-3", "red-1"]


def test_shuffle_hands_is_a_plain_wild_as_an_opening_or_last_card_and_counts_40():
    game = opening("wild-shuffle", shuffle_hands=True)
    assert (game.phase, game.events("hands_shuffled")) == ("color", [])
    game = deal("red-5", ["wild-shuffle", "wild-shuffle blue-1"], shuffle_hands=True)
    game.play(0, "wild-shuffle", color="red")
    assert game.points == [41, 0]


def written(card, **move):
    game = deal("red-5", ["wild-custom1 red-1 red-2", "blue-1", OTHER], cards=[card])
    game.play(0, "wild-custom1", color="red", **move)
    return game


def test_a_written_card_can_reverse_and_the_next_player_is_then_the_other_neighbor():
    game = written("reverse, next player draws two")
    assert (game.counts, game.waiting) == ([2, 1, 4], [2])


def test_a_written_card_can_give_another_turn_which_waits_for_its_other_steps():
    game = written("go again, next draws 1")
    assert (game.counts, game.waiting) == ([2, 2, 2], [0])


def test_a_written_card_can_swap_hands_or_pass_them_on():
    assert written("swap hands", target=2).hand(0) == OTHER
    assert written("swap hands with the next player").hand(0) == "blue-1"
    assert written("pass the hands on").hand(1) == "red-1 red-2"

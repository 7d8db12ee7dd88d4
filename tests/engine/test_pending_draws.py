"""`stack_on` and `deflect`."""

import pytest

from tests.engine.table import deal

SPARE = "green-1 green-2"


def facing(card, hand, seats=3, **rules):
    """Seat 0 has played this card honestly, leaving red in force, and seat 1 holds this hand."""
    hands = [f"{card} {SPARE}", hand, *["blue-draw2 blue-skip red-reverse blue-3"] * (seats - 2)]
    game = deal("red-5", hands, **rules)
    game.play(0, card, color="red" if card.startswith("wild") else None)
    return game


@pytest.mark.parametrize(
    ("stack_on", "on_a_two", "on_a_four"),
    [
        ("same", "blue-draw2", "wild-draw4"),
        ("higher", "blue-draw2 wild-draw4", "wild-draw4"),
        ("any", "blue-draw2 wild-draw4", "blue-draw2 wild-draw4"),
    ],
)
def test_stack_on_says_which_draw_card_answers_whatever_its_color(stack_on, on_a_two, on_a_four):
    hand, rules = "wild-draw4 blue-draw2 blue-1", {"stacking": True, "stack_on": stack_on}
    assert facing("red-draw2", hand, **rules).moves(1) == f"{on_a_two} accept"
    assert facing("wild-draw4", hand, **rules).moves(1) == f"{on_a_four} accept challenge"


def test_higher_goes_by_the_last_card_and_not_by_the_total():
    hands = [f"red-draw2 red-draw2 {SPARE}", f"blue-draw2 {SPARE}"]
    game = deal("red-5", hands, stacking=True, stack_on="higher")
    game.play(0, "red-draw2")
    game.play(1, "blue-draw2")
    assert (game.pending_draw, game.moves(0)) == (4, "red-draw2 accept")


def test_stack_on_does_nothing_without_stacking():
    assert facing("wild-draw4", "red-draw2 blue-1", stack_on="any").moves(1) == "accept challenge"


def test_a_wild_draw_four_that_is_stacked_on_can_no_longer_be_challenged():
    game = facing("wild-draw4", f"blue-draw2 {SPARE}", stacking=True, stack_on="any")
    game.play(1, "blue-draw2")
    assert (game.moves(2), game.color) == ("blue-draw2 accept", "blue")
    game.accept(2)
    assert (game.counts, game.waiting) == ([2, 2, 10], [0])


def test_a_bluff_stacked_on_a_draw_two_costs_the_bluffer_the_total():
    game = facing("red-draw2", "wild-draw4 red-1 red-2", stacking=True, stack_on="higher")
    game.play(1, "wild-draw4", color="blue")
    game.challenge(2)
    assert (game.counts, game.waiting) == ([2, 8, 4], [2])


@pytest.mark.parametrize(
    ("deflect", "moves"),
    [
        ("reverse", "red-reverse accept"),
        ("skip", "red-skip accept"),
        ("both", "red-reverse red-skip accept"),
    ],
)
def test_only_a_card_that_fits_deflects(deflect, moves):
    hand = "red-reverse red-skip blue-reverse blue-skip red-draw2"
    assert facing("red-draw2", hand, deflect=deflect).moves(1) == moves


def test_a_reverse_turns_play_round_and_sends_the_total_back():
    game = facing("red-draw2", f"red-reverse {SPARE}", deflect="reverse")
    game.play(1, "red-reverse")
    assert game.events("deflected") == [{"seat": 1, "target": 0, "count": 2}]
    game.accept(0)
    assert (game.counts, game.direction, game.waiting) == ([4, 2, 4], -1, [2])


def test_a_skip_hands_the_total_on_and_skips_nobody_else():
    game = facing("red-draw2", f"red-skip {SPARE}", deflect="skip")
    game.play(1, "red-skip")
    game.accept(2)
    assert (game.counts, game.waiting) == ([2, 2, 6], [0])


def test_a_deflected_draw_can_be_deflected_again_but_not_challenged():
    game = facing("wild-draw4", f"red-skip {SPARE}", deflect="both")
    game.play(1, "red-skip")
    assert game.moves(2) == "blue-skip red-reverse accept"
    game.play(2, "red-reverse")
    assert (game.waiting, game.pending_draw) == ([1], 4)


def test_a_deflected_draw_is_stacked_on_as_the_draw_card_under_it_would_be():
    game = facing("red-draw2", f"red-skip {SPARE}", deflect="skip", stacking=True)
    game.play(1, "red-skip")
    game.play(2, "blue-draw2")
    assert (game.waiting, game.pending_draw) == ([0], 4)
    game = facing("wild-draw4", f"red-skip {SPARE}", deflect="skip", stacking=True)
    game.play(1, "red-skip")
    assert game.moves(2) == "blue-skip accept"


@pytest.mark.parametrize("card", ["red-reverse", "red-skip"])
def test_between_two_players_either_card_sends_it_to_the_other(card):
    game = facing("red-draw2", f"{card} {SPARE}", seats=2, deflect="both")
    game.play(1, card)
    game.accept(0)
    assert (game.counts, game.waiting) == ([4, 2], [1])


@pytest.mark.parametrize(("card", "counts"), [("red-reverse", [4, 0, 4]), ("red-skip", [2, 0, 6])])
def test_after_a_deflection_with_a_last_card_the_total_is_drawn_with_no_answer(card, counts):
    game = facing("red-draw2", card, deflect="both")
    game.play(1, card)
    assert (game.counts, game.phase) == (counts, "round_over")


def test_under_force_play_whoever_can_deflect_must():
    game = facing("red-draw2", f"red-skip {SPARE}", deflect="skip", force_play=True)
    assert game.moves(1) == "red-skip"


def test_a_timeout_takes_the_draw():
    game = facing("red-draw2", f"red-skip {SPARE}", deflect="skip")
    game.time_out(1)
    assert (game.counts, game.waiting) == ([2, 5, 4], [2])

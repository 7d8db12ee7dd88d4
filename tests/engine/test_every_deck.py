"""What works in No Mercy and in Flip as it does in the classic deck."""

import pytest

from tests.engine.table import deal, full_deck
from uno_engine import Game
from uno_protocol import Rules, UnoError

# A deck, and three colors of one of its sides.
SIDES = pytest.mark.parametrize(
    ("deck", "color", "second", "third"),
    [
        ("no_mercy", "red", "blue", "green"),
        ("flip", "red", "blue", "green"),
        ("flip", "pink", "teal", "orange"),
    ],
)


def test_the_deck_is_the_classic_one_unless_the_table_picks_another():
    assert (Rules().deck, len(full_deck(Rules()))) == ("classic", 108)


@pytest.mark.parametrize("deck", ["no_mercy", "flip"])
def test_picking_a_deck_turns_on_no_house_rule(deck):
    assert Game({"deck": deck}, seed=1).rules == Rules(deck=deck)


@SIDES
def test_a_card_fits_by_color_by_number_or_by_symbol(deck, color, second, third):
    hands = [f"{color}-1 {second}-5 {second}-reverse {third}-2", f"{third}-1"]
    assert deal(f"{color}-5", hands, deck=deck).moves(0) == f"{color}-1 {second}-5 draw"
    assert deal(f"{color}-reverse", hands, deck=deck).moves(0) == f"{color}-1 {second}-reverse draw"


@SIDES
def test_a_drawn_card_that_fits_may_be_played_or_kept(deck, color, second, third):
    game = deal(f"{color}-5", [f"{second}-1", f"{third}-1"], draws=f"{color}-1", deck=deck)
    game.draw(0)
    assert game.moves(0) == f"{color}-1 pass"


@SIDES
def test_whoever_does_not_call_uno_can_be_caught_for_two_cards(deck, color, second, third):
    game = deal(f"{color}-5", [f"{color}-1 {second}-1", f"{third}-1 {third}-2"], deck=deck)
    game.play(0, f"{color}-1")
    game.catch(1, target=0)
    assert game.counts == [3, 2]


@SIDES
def test_a_house_rule_such_as_jumping_in_works(deck, color, second, third):
    hands = [f"{second}-1", f"{third}-1", f"{color}-5 {third}-2 {third}-3"]
    game = deal(f"{color}-5", hands, deck=deck, jump_in=True)
    game.play(2, f"{color}-5")
    assert (game.counts, game.waiting) == ([1, 1, 2], [0])


@SIDES
def test_a_reverse_turns_play_round_and_between_two_it_skips(deck, color, second, third):
    for seats, next_to_play in ((4, 3), (2, 0)):
        hands = [f"{color}-reverse {second}-1 {second}-2"] + [f"{third}-1"] * (seats - 1)
        game = deal(f"{color}-5", hands, deck=deck)
        game.play(0, f"{color}-reverse")
        assert (game.direction, game.waiting) == (-1, [next_to_play])


@pytest.mark.parametrize(
    ("deck", "card", "drawn"),
    [("no_mercy", "red-skip", 0), ("no_mercy", "red-draw2", 2), ("flip", "red-skip", 0)],
)
def test_a_skip_or_a_draw_two_costs_the_next_player_the_turn(deck, card, drawn):
    game = deal("red-5", [f"{card} blue-1 blue-2", "green-1", "green-2"], deck=deck)
    game.play(0, card)
    assert (game.counts, game.waiting) == ([2, 1 + drawn, 1], [2])


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"preset": "no_mercy", "mercy": 15, "hand_size": 15}, "would be out at once"),
        ({"preset": "flip", "teams": True, "scoring": "elimination"}, "can't go with teams"),
    ],
)
def test_a_combination_that_cannot_work_is_refused_with_the_reason(rules, reason):
    with pytest.raises(UnoError, match=reason):
        Game(rules, 4, seed=1)

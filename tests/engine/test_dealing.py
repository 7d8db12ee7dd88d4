from collections import Counter

import pytest

from tests.engine.table import Game, deal, full_deck, opening, rules_of
from uno_engine.core.shuffle import shuffle
from uno_engine.match import max_seats, new_match, next_round
from uno_protocol import Rules


def test_the_classic_deck_has_108_cards():
    deck = Counter(full_deck(Rules()))
    assert deck.total() == 108
    for color in ("red", "yellow", "green", "blue"):
        assert deck[f"{color}-0"] == 1
        assert {deck[f"{color}-{face}"] for face in (*"123456789", "skip", "reverse", "draw2")} == {
            2
        }
    assert deck["wild"] == deck["wild-draw4"] == 4


def test_the_modern_deck_adds_swap_hands_and_three_customizable_cards():
    rules = rules_of(preset="modern")
    added = Counter(full_deck(rules)) - Counter(full_deck(Rules()))
    assert list(added.elements()) == ["wild-swap", "wild-custom1", "wild-custom2", "wild-custom3"]
    assert [c.effect for c in rules.custom_cards] == [
        "draw_to_color",
        "extra_turn",
        "next_to_seven",
    ]


def test_party_is_modern_with_three_house_rules():
    party = rules_of(preset="party")
    assert party.stacking and party.jump_in and party.seven_zero and party.swap_hands
    assert not (party.force_play or party.draw_until_playable)


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_a_table_may_use_none_to_three_customizable_cards(count):
    assert len(full_deck(rules_of(cards=["joke"] * count))) == 108 + count


@pytest.mark.parametrize("seats", [1, 11])
def test_a_table_seats_two_to_ten(seats):
    with pytest.raises(ValueError, match="2 to 10 players"):
        new_match(Rules(), seats, b"")


def test_five_cards_must_stay_undealt():
    assert [max_seats(Rules(hand_size=size)) for size in (10, 11, 13, 20)] == [10, 9, 7, 5]


def test_the_highest_number_deals_and_those_who_tie_draw_again():
    redraws = 0
    for seed in range(50):
        match, news = new_match(Rules(), 4, bytes([seed]))
        game = Game(match)
        game.news = news
        drawing = [0, 1, 2, 3]
        for draw in game.events("drew_for_dealer"):
            numbers = draw["numbers"]
            assert [seat for seat in range(4) if numbers[seat] is not None] == drawing
            assert all(0 <= numbers[seat] <= 9 for seat in drawing)
            drawing = [s for s in drawing if numbers[s] == max(numbers[d] for d in drawing)]
        assert drawing == [game.dealer]
        redraws += len(game.events("drew_for_dealer")) - 1
    assert redraws > 0


@pytest.mark.parametrize("size", [1, 7, 20])
def test_everyone_gets_a_hand_and_one_card_is_turned_up(size):
    match, _ = new_match(Rules(hand_size=size), 3, b"a number comes up")
    game = Game(match)
    owed = 2 * game.top.endswith("draw2")
    assert sorted(game.counts) == [size, size, size + owed]
    assert (game.discard_pile, game.draw_pile) == (1, 107 - 3 * size - owed)


def test_the_deal_passes_to_the_left_and_play_starts_clockwise_again():
    game = deal(top="red-5", hands=["red-reverse", "blue-1", "blue-2"])
    game.play(0, "red-reverse")
    next_round(game.match)
    assert (game.round, game.dealer) == (2, 0)
    assert game.direction == (-1 if game.top.endswith("reverse") else 1)


def test_the_player_left_of_the_dealer_starts():
    assert opening("red-5").waiting == [0]


def test_an_opening_draw_two_hits_the_first_player_even_with_stacking():
    for game in (opening("red-draw2"), opening("red-draw2", stacking=True)):
        assert (game.counts, game.waiting) == ([4, 2, 2], [1])


def test_an_opening_skip_skips_the_first_player():
    assert opening("red-skip").waiting == [1]


@pytest.mark.parametrize("seats", [2, 3, 10])
def test_on_an_opening_reverse_the_dealer_starts_and_play_runs_the_other_way(seats):
    game = opening("red-reverse", seats)
    assert (game.waiting, game.direction, game.next) == ([game.dealer], -1, seats - 2)


@pytest.mark.parametrize("card", ["wild", "wild-swap", "wild-custom3"])
def test_on_an_opening_wild_the_first_player_picks_the_color_and_then_plays(card):
    game = opening(card, preset="modern")
    assert (game.phase, game.color, game.waiting) == ("color", None, [0])
    game.move(0, "color", color="blue")
    assert (game.phase, game.color, game.waiting, game.counts) == ("play", "blue", [0], [2, 2, 2])


def test_an_opening_wild_draw_four_goes_back_into_the_pile():
    game = opening("wild-draw4")
    assert game.top != "wild-draw4"
    assert game.match.draw_pile.count("wild-draw4") == 4


def test_the_shuffle_is_specified_and_never_changes():
    cards = list("abcdefgh")
    shuffle(cards, b"seed", "label")
    assert "".join(cards) == "eafhcbdg"


def test_the_shuffle_favors_no_order():
    orders = Counter()
    for number in range(6000):
        cards = list("abc")
        shuffle(cards, b"seed", str(number))
        orders[tuple(cards)] += 1
    assert len(orders) == 6 and all(900 < count < 1100 for count in orders.values())

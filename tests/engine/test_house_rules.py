from tests.engine.table import deal

SPARE = "yellow-1 yellow-2"


def test_a_draw_two_may_be_stacked_and_the_total_passes_on():
    hands = [f"red-draw2 {SPARE}", f"blue-draw2 wild-draw4 {SPARE}", "red-1 red-2"]
    game = deal("red-5", hands, stacking=True)
    game.play(0, "red-draw2")
    assert game.moves(1) == "blue-draw2 accept"
    game.play(1, "blue-draw2")
    assert (game.pending_draw, game.moves(2)) == (4, "accept")
    game.accept(2)
    assert (game.counts, game.waiting) == ([2, 3, 6], [0])


def stacked_fours(second_hand):
    hands = [f"wild-draw4 red-1 {SPARE}", f"wild-draw4 {second_hand} green-8", "green-1 green-2"]
    game = deal("red-5", hands, stacking=True)
    game.play(0, "wild-draw4", color="blue")
    game.play(1, "wild-draw4", color="green")
    game.challenge(2)
    return game


def test_only_the_last_wild_draw_four_is_challenged_and_a_bluffer_draws_the_total():
    game = stacked_fours("blue-9")
    assert (game.counts, game.waiting) == ([3, 10, 2], [2])


def test_a_wrong_challenger_draws_the_total_and_two_more():
    game = stacked_fours("red-9")
    assert (game.counts, game.waiting) == ([3, 2, 12], [0])


def test_a_stack_that_ends_in_a_last_card_is_drawn_whole():
    game = deal("red-5", [f"red-draw2 {SPARE}", "blue-draw2", "green-draw2"], stacking=True)
    game.play(0, "red-draw2")
    game.play(1, "blue-draw2")
    assert (game.phase, game.counts) == ("round_over", [2, 0, 5])


def test_without_bluffing_only_an_honest_wild_draw_four_is_stacked():
    hands = [f"wild-draw4 {SPARE}", "wild-draw4 blue-1"]
    for color, moves in (("blue", "accept"), ("green", "wild-draw4 accept")):
        game = deal("red-5", hands, stacking=True, bluffing=False)
        game.play(0, "wild-draw4", color=color)
        assert game.moves(1) == moves


def test_the_top_cards_twin_may_jump_in_and_play_goes_on_from_there():
    game = deal("red-5", ["red-1", "blue-5 red-6", f"red-5 {SPARE}", "green-1"], jump_in=True)
    assert (game.moves(1), game.moves(2)) == ("", "red-5")
    game.play(2, "red-5")
    assert (game.events("played")[0]["jumped_in"], game.waiting) == (True, [3])


def test_of_two_moves_at_once_the_first_wins_and_the_other_is_stale():
    game = deal("red-5", ["red-1 red-2", "blue-1", f"red-5 {SPARE}"], jump_in=True)
    turn = game.turn
    game.play(2, "red-5")
    assert game.refusal(0, "play", turn=turn, card="red-1") == "stale"


def test_nobody_jumps_in_with_a_wild_card():
    assert deal("wild:red", ["red-1", "wild blue-1"], jump_in=True).moves(1) == ""


def test_nobody_jumps_in_while_a_penalty_or_a_choice_is_open():
    game = deal("red-5", [f"red-draw2 {SPARE}", SPARE, "red-draw2 blue-1"], preset="party")
    game.play(0, "red-draw2")
    assert game.moves(2) == ""
    game = deal("red-5", [SPARE, "red-5 blue-1"], draws="red-9", jump_in=True)
    game.draw(0)
    assert game.moves(1) == ""


def test_a_jump_in_has_its_usual_effect_and_may_be_on_ones_own_card():
    game = deal("red-5", [f"red-skip red-skip {SPARE}", SPARE, "blue-1", "blue-2"], jump_in=True)
    game.play(0, "red-skip")
    game.play(0, "red-skip")
    assert (game.counts[0], game.waiting) == (2, [2])


def test_a_seven_trades_hands_with_a_chosen_player():
    game = deal("red-5", [f"red-7 {SPARE}", "blue-1", "green-1"], seven_zero=True)
    game.play(0, "red-7", target=2)
    assert [game.hand(seat) for seat in range(3)] == ["green-1", "blue-1", SPARE]


def test_a_zero_passes_every_hand_on_in_the_direction_of_play():
    for direction, hands in ((1, ["green-1", SPARE, "blue-1"]), (-1, ["blue-1", "green-1", SPARE])):
        game = deal("red-5", [f"red-0 {SPARE}", "blue-1", "green-1"], seven_zero=True)
        game.match.direction = direction
        game.play(0, "red-0")
        assert [game.hand(seat) for seat in range(3)] == hands


def test_a_last_seven_or_zero_moves_no_hands():
    for card in ("red-7", "red-0"):
        game = deal("red-5", [card, "blue-1"], seven_zero=True)
        game.play(0, card)
        assert game.scores == [1, 0]


def test_drawing_goes_on_until_a_card_fits():
    game = deal("red-5", [SPARE, "blue-1"], "blue-8 green-8 red-8 red-9", draw_until_playable=True)
    game.draw(0)
    assert (game.hand(0), game.moves(0)) == (f"{SPARE} blue-8 green-8 red-8", "red-8 pass")


def test_drawing_until_playable_ends_with_the_piles():
    game = deal("red-5", [SPARE, "blue-1"], draw_until_playable=True)
    game.piles(draw="blue-8")
    game.draw(0)
    assert (game.counts, game.waiting) == ([3, 1], [1])


def test_whoever_can_play_must_a_drawn_card_included():
    assert deal("red-5", ["red-1 blue-1", SPARE], force_play=True).moves(0) == "red-1"
    game = deal("red-5", ["blue-1", SPARE], draws="red-9", force_play=True)
    game.draw(0)
    assert game.moves(0) == "red-9"


def test_nobody_is_forced_to_bluff():
    hands = [f"wild-draw4 {SPARE}", "wild-draw4 blue-1"]
    for color, moves in (
        ("blue", "wild-draw4 accept challenge"),
        ("green", "wild-draw4 challenge"),
    ):
        game = deal("red-5", hands, stacking=True, force_play=True)
        game.play(0, "wild-draw4", color=color)
        assert game.moves(1) == moves

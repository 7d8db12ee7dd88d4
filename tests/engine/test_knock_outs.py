"""`mercy`, and scoring by `elimination`."""

from tests.engine.table import deal

FOURTEEN = "yellow-1 yellow-2 yellow-3 yellow-4 yellow-6 yellow-8 yellow-9 " * 2
OTHER = "green-1 green-2"


def test_whoever_reaches_the_limit_is_out_at_once_and_the_rest_of_the_penalty_is_dropped():
    game = deal("red-5", ["red-draw2 red-1 red-2", FOURTEEN, OTHER], mercy=15)
    undrawn = game.draw_pile
    game.play(0, "red-draw2")
    assert (game.counts, game.knocked_out, game.finished) == ([2, 0, 2], [1], [])
    assert (game.draw_pile, game.waiting) == (undrawn - 1, [2])


def test_their_cards_count_as_discards_and_come_back_at_the_next_reshuffle():
    game = deal("red-5", [FOURTEEN, OTHER, OTHER], mercy=15)
    game.piles(draw="yellow-7")
    game.draw(0)
    assert (game.discard_pile, game.top) == (16, "red-5")
    game.draw(1)
    assert game.hand(1).split()[-1].startswith("yellow") and game.draw_pile == 14


def test_a_drawn_card_that_fits_does_not_save_them():
    game = deal("red-5", [FOURTEEN, OTHER, OTHER], draws="red-1", mercy=15)
    game.draw(0)
    assert (game.knocked_out, game.waiting) == ([0], [1])


def test_the_last_one_in_wins_the_round_and_a_hand_knocked_out_counts_250():
    for scoring, points in (("winner", [0, 250]), ("lowest", [250, 0])):
        game = deal("red-5", [FOURTEEN, "wild wild"], mercy=15, scoring=scoring)
        game.draw(0)
        assert (game.phase, game.finished, game.points) == ("round_over", [1], points)
    game.next_round()
    assert game.knocked_out == [] and min(game.counts) >= 7


def test_a_last_draw_card_can_knock_someone_out():
    game = deal("red-5", ["red-draw2", FOURTEEN], mercy=15)
    game.play(0, "red-draw2")
    assert (game.finished, game.points) == ([0], [250, 0])


def test_those_who_draw_together_do_so_in_turn_order_so_one_is_always_left():
    hands = [f"wild-custom1 {FOURTEEN[9:]}", FOURTEEN, FOURTEEN]
    game = deal("red-5", hands, cards=["everyone draws 8"], mercy=15)
    game.play(0, "wild-custom1", color="red")
    assert (game.knocked_out, game.finished, game.counts) == ([0, 1], [2], [0, 0, 14])


def test_under_last_standing_the_first_knocked_out_comes_last():
    hands = [FOURTEEN, "red-1", FOURTEEN, OTHER]
    game = deal("red-5", hands, mercy=15, scoring="last_standing")
    game.draw(0)
    game.play(1, "red-1")
    game.draw(2)
    assert (game.winners, game.worded(None).view.ranking) == ([1], [1, 3, 2, 0])


def test_a_penalty_that_knocks_out_the_player_passes_the_turn_and_drops_a_pending_draw():
    game = deal("red-5", ["red-draw2 red-1 red-2", FOURTEEN, OTHER], mercy=15, stacking=True)
    game.play(0, "red-draw2")
    game.penalize(1)
    assert (game.phase, game.waiting, game.counts) == ("play", [2], [2, 0, 2])


def test_a_penalty_that_knocks_out_someone_who_owes_discards_lets_play_go_on():
    hands = ["wild-custom1 red-1 red-2", FOURTEEN, OTHER]
    game = deal("red-5", hands, cards=["next_to_seven"], mercy=15)
    game.play(0, "wild-custom1", color="red")
    game.penalize(1)
    assert (game.phase, game.waiting) == ("play", [2])


def test_with_two_left_in_a_reverse_skips():
    game = deal("red-5", [FOURTEEN, "red-reverse red-1 red-2", OTHER], mercy=15)
    game.draw(0)
    game.play(1, "red-reverse")
    assert game.waiting == [1]


def test_under_elimination_whoever_reaches_the_target_is_dealt_no_more_cards():
    game = deal("red-5", ["wild wild", "red-1", OTHER], scoring="elimination", target=100)
    game.draw(0)
    game.play(1, "red-1")
    assert (game.phase, game.scores[1:], game.eliminated) == ("round_over", [0, 3], [0])
    game.next_round()
    assert (game.counts[0], game.knocked_out, game.dealer) == (0, [0], 1)


def test_the_last_one_left_wins():
    game = deal("red-5", ["red-1", "wild", "wild wild"], scoring="elimination", target=50)
    game.play(0, "red-1")
    assert (game.winners, game.eliminated) == ([0], [2, 1])


def test_the_winner_of_the_round_always_stays_in():
    game = deal("red-5", ["red-1", "blue-0"], scoring="elimination", target=0)
    game.play(0, "red-1")
    assert (game.winners, game.eliminated) == ([0], [1])

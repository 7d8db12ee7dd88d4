from tests.engine.table import deal, opening

OTHERS = ["blue-1 blue-2", "green-1 green-2"]


def test_a_timeout_draws_and_keeps():
    game = deal("red-5", ["red-1 red-2", *OTHERS], draws="red-9")
    game.time_out(0)
    assert (game.hand(0), game.waiting) == ("red-1 red-2 red-9", [1])
    assert game.events("timed_out") == [{"seat": 0}]


def test_a_timeout_picks_the_color_held_most():
    game = opening("wild")
    game.time_out(0)
    assert (game.color, game.phase, game.waiting) == ("blue", "play", [0])


def test_a_timeout_accepts_and_neither_stacks_nor_challenges():
    game = deal("red-5", ["wild-draw4 red-1 red-2", "wild-draw4", "green-1"], stacking=True)
    game.play(0, "wild-draw4", color="red")
    game.time_out(1)
    assert (game.counts, game.waiting) == ([2, 5, 1], [2])


def test_a_timeout_does_not_laugh_and_makes_all_its_discards():
    game = deal(
        "red-5", ["wild-custom1 red-1 red-2", "wild red-3 red-9", "green-1"], cards=["joke"]
    )
    game.play(0, "wild-custom1", color="red")
    game.move(1, "laugh")
    game.time_out(2)
    game.time_out(1)
    assert (game.hand(1), game.uncalled, game.waiting) == ("wild", [], [1])


def test_under_force_play_a_timeout_plays_the_plainest_card_and_never_bluffs():
    game = deal("red-5", ["wild-draw4 red-skip red-8", *OTHERS], force_play=True)
    game.time_out(0)
    assert game.top == "red-8"

"""A clone that is dealt afresh for a seat looks the same, can be played on, and leaks nothing."""

from collections import Counter
from random import Random

import msgspec
import pytest

from tests.engine.randomly import random_rules, random_seats
from tests.engine.table import arrange
from uno_engine import Bot, Game
from uno_protocol import Move, color_of, events


def state(game):
    """All that it holds, secrets included."""
    return msgspec.to_builtins([game._match, game._updates])


def faces(game):
    match = game._match
    pieces = [
        piece for pile in (*match.hands, match.draw_pile, match.discard_pile) for piece in pile
    ]
    return Counter(face for piece in pieces for face in enumerate(piece.split("/")))


def play_on(game, random, moves):
    for _ in range(moves):
        if not game.is_over:
            seat = random.choice(game.may_move)
            game.move(seat, random.choice(game.legal_moves(seat)))


@pytest.mark.parametrize("seed", range(40))
def test_under_any_rules_it_looks_the_same_and_depends_only_on_what_the_seat_sees(seed):
    random = Random(seed)
    rules = random_rules(random)
    game = Game(rules, random_seats(random, rules), seed=seed)
    for _ in range(8):
        play_on(game, random, random.randrange(25))
        seat, before = random.randrange(game.seats), state(game)
        twin = game.redealt(seat, seed="one")
        assert state(game) == before
        assert (twin.view(seat), twin.events(seat)) == (game.view(seat), game.events(seat))
        assert faces(twin) == faces(game)
        assert state(twin.redealt(seat, seed="two")) == state(game.redealt(seat, seed="two"))
        play_on(twin, random, 10)
        for other in twin.waiting:
            twin.clone().move(other, Bot(twin, other, "hard").choose())


def table(top, hands, draws="", seed=1, **rules):
    game = Game(rules, len(hands), seed=1)
    arrange(game._match, top, hands, draws)
    game._match.seed = str(seed).encode()
    game._updates = [[events.TurnedUp(game.view(None).top)]]
    return game


def worlds(game, seat):
    return [game.redealt(seat, seed=seed) for seed in range(40)]


def test_neither_the_seed_nor_the_hidden_cards_nor_anothers_draw_shows_through():
    one = table("red-5", ["blue-1 blue-2", "green-3 green-4"], "yellow-1", seed=1)
    other = table("red-5", ["blue-8 wild", "green-3 green-4"], "yellow-2", seed=2)
    for game in (one, other):
        game.move(0, Move("draw"))
    assert state(one.redealt(1, seed=7)) == state(other.redealt(1, seed=7))


def test_later_deals_come_from_the_new_seed():
    game = table("red-5", ["red-1", "green-3 green-4"])
    hands = set()
    for world in (game.clone(), *worlds(game, 0)):
        world.move(0, Move("play", "red-1"))
        hands.add(tuple(world.view(0).hand))
    assert len(hands) == 41


@pytest.mark.parametrize("rest", ["red-9 blue-1", "blue-2 blue-1"], ids=["bluff", "honest"])
def test_a_pending_challenge_is_judged_by_the_new_hand(rest):
    game = table("red-5", [f"wild-draw4 {rest}", "green-3 green-4"])
    game.move(0, Move("play", "wild-draw4", "blue"))
    verdicts = set()
    for world in worlds(game, 1):
        hand = world.view(0).hand
        world.move(1, Move("challenge"))
        shown, challenged, *_ = world.events(1, since=-1)
        assert (shown.cards, challenged.guilty) == (hand, "red" in map(color_of, hand))
        verdicts.add(challenged.guilty)
    assert verdicts == {False, True}


def test_cards_drawn_for_a_missed_call_are_no_evidence():
    game = table("red-5", ["wild-draw4 blue-1", "green-3 green-4"])
    game.move(0, Move("play", "wild-draw4", "blue"))
    game.move(1, Move("catch", target=0))
    for world in worlds(game, 1):
        first = world.view(0).hand[:1]
        world.move(1, Move("challenge"))
        assert world.events(1, since=-1)[0].cards == first


def test_whoever_is_asked_about_a_drawn_card_has_drawn_one_that_fits():
    game = table("red-5", ["blue-1 blue-2", "green-3 green-4"], "red-1")
    game.move(0, Move("draw"))
    views = [world.view(0) for world in worlds(game, 1)]
    assert len({view.drawn for view in views}) > 5
    for view in views:
        assert view.drawn == view.hand[-1] == view.moves[0].card
        assert color_of(view.drawn) in ("red", None) or view.drawn.endswith("-5")


def test_whoever_is_asked_to_go_on_holds_a_card_to_go_on_with():
    game = table("red-5", ["red-3 blue-3 blue-2", "green-3 green-4"], multiple="number")
    game.move(0, Move("play", "red-3"))
    for world in worlds(game, 1):
        assert any(card.endswith("-3") for card in world.view(0).hand)


def test_a_partners_open_hand_stays_and_the_opponents_hands_do_not():
    hands = ["red-1 red-2", "blue-1 blue-2", "green-1 green-2", "yellow-1 yellow-2"]
    dealt = worlds(table("red-5", hands, teams=True, partner_hands=True), 0)
    kinds = [len({tuple(world.view(seat).hand) for world in dealt}) for seat in range(4)]
    assert kinds[0] == kinds[2] == 1 and min(kinds[1], kinds[3]) > 30


def test_the_cards_of_someone_knocked_out_are_unseen_and_the_played_ones_stay():
    blues = " ".join(f"blue-{number}" for number in [*range(1, 8), *range(1, 8)])
    game = table("red-5", ["red-1 red-2 red-3", blues, "green-3 green-4"], mercy=15)
    game.move(0, Move("play", "red-1"))
    game.move(1, Move("draw"))
    piles = [world._match.discard_pile for world in worlds(game, 0)]
    assert {(pile[0], len(pile), pile[-1]) for pile in piles} == {("red-5", 17, "red-1")}
    assert len({frozenset(pile) for pile in piles}) == 40


def test_in_flip_the_backs_stay_and_tell_nothing_of_their_fronts():
    game = Game("flip", seed=1)
    dealt = worlds(game, 0)
    assert all(world.view(1).backs == game.view(0).backs for world in dealt)
    # A true pairing has only two copies of most backs, and so few fronts for each.
    assert len({world.view(1).hand[0] for world in dealt}) > 20


def test_in_flip_the_other_face_of_the_opening_card_is_hidden_until_a_flip_shows_it():
    game = table("red-5/pink-3", ["red-flip/teal-1 red-1/pink-flip red-2", "blue-1"], deck="flip")
    tops = set()
    for world in worlds(game, 0):
        world.move(0, Move("play", "red-flip"))
        tops.add(world.view(0).top)
    assert len(tops) > 20
    game.move(0, Move("play", "red-flip"))
    for world in worlds(game, 1):
        bottom, top = world._match.discard_pile
        assert (bottom.partition("/")[2], top) == ("red-flip", "pink-3/red-5")

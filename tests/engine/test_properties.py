"""What holds after every move of random play, under random rules, with 2 to 10 seats."""

from collections import Counter
from itertools import islice
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.randomly import random_rules, random_seats
from tests.engine.table import rules_of
from uno_engine import match as engine
from uno_engine.bots import BOTS
from uno_engine.bots.selfplay import play_out
from uno_engine.core.state import Match, MatchOver, RoundOver, in_round, waiting
from uno_engine.decks.classic import full_deck
from uno_engine.play.legal import legal_moves
from uno_engine.views import events_for, public_view, seat_view
from uno_protocol import Move, Rules, UnoError
from uno_protocol.game.cards import CARDS, COLORS
from uno_protocol.game.moves import MOVE_KINDS

seeds = given(st.integers(0, 2**32))


def random_play(seed, steps=150):
    """Yields the match and its news after each step. One seed in four plays the classic game."""
    random = Random(seed)
    rules = random_rules(random) if seed % 4 else Rules()
    match, news = engine.new_match(rules, random_seats(random, rules), str(seed).encode())
    for _ in range(steps):
        yield match, news
        if isinstance(match.decision, MatchOver):
            return
        if isinstance(match.decision, RoundOver):
            news = engine.next_round(match)
        elif random.random() < 0.05:
            news = engine.time_out(match, random.choice(waiting(match)))
        elif random.random() < 0.02:
            news = engine.penalize(match, random.choice(waiting(match)), "hint")
        else:
            moves = [(s, m) for s in range(len(match.hands)) for m in legal_moves(match, s)]
            plays = [(seat, move) for seat, move in moves if move.kind != "draw"]
            seat, move = random.choice(plays if plays and random.random() < 0.8 else moves)
            news = engine.make_move(match, seat, match.turn, move)


def copied(match):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(match), type=Match)


@seeds
def test_no_card_is_made_or_lost(seed):
    for match, _ in random_play(seed):
        cards = [*match.draw_pile, *match.discard_pile, *(c for hand in match.hands for c in hand)]
        assert Counter(cards) == Counter(full_deck(match.rules))


@seeds
def test_someone_can_always_move_and_the_turn_never_goes_back(seed):
    turn = 0
    for match, _ in random_play(seed):
        assert bool(waiting(match)) == in_round(match)
        for seat in waiting(match):
            assert any(not move.is_call for move in legal_moves(match, seat))
            assert match.hands[seat]
        assert all(len(match.hands[seat]) == 1 for seat in match.uncalled)
        assert match.turn >= turn
        turn = match.turn


@seeds
@settings(max_examples=40)
def test_every_listed_move_is_accepted_and_every_other_changes_nothing(seed):
    random = Random(seed)
    for match, _ in random_play(seed, steps=60):
        seat = random.choice([*waiting(match), random.randrange(len(match.hands))])
        listed = legal_moves(match, seat)
        assert len(set(listed)) == len(listed)
        for move in listed[:30]:
            assert engine.make_move(copied(match), seat, match.turn, move)
        for _ in range(20):
            move = Move(
                random.choice([*MOVE_KINDS, "play", "play", "dance"]),
                random.choice(
                    [None, random.choice(match.hands[seat] or CARDS), random.choice(CARDS)]
                ),
                random.choice([None, None, random.choice(COLORS)]),
                random.choice([None, None, random.randint(-1, 10)]),
                random.choice([None, None, None, 1]),
            )
            if move not in listed:
                trial = copied(match)
                try:
                    news = engine.make_move(trial, seat, match.turn, move)
                except UnoError:
                    assert trial == match
                else:
                    assert seat not in waiting(match) and news[0].reason == "out_of_turn"
                    assert (
                        trial.turn == match.turn
                        and trial.hands[seat][: len(match.hands[seat])] == match.hands[seat]
                    )


@seeds
@settings(max_examples=40)
def test_a_view_does_not_depend_on_cards_that_its_seat_may_not_see(seed):
    random = Random(seed)
    for match, _ in random_play(seed):
        seat = random.choice([*waiting(match), random.randrange(len(match.hands))])
        other = copied(match)
        face_up = {seat, *(shown for shown, _ in match.shown)}
        other.draw_pile = random.choices(CARDS, k=len(match.draw_pile))
        for hidden in set(range(len(match.hands))) - face_up if in_round(match) else ():
            other.hands[hidden] = random.choices(CARDS, k=len(match.hands[hidden]))
        if seat not in waiting(match) and hasattr(other.decision, "card"):
            other.decision.card = random.choice(CARDS)
        if evidence := getattr(other.decision, "evidence", None):
            evidence.guilty, evidence.hand = not evidence.guilty, []
        assert seat_view(other, seat, public_view(other)) == seat_view(
            match, seat, public_view(match)
        )


@seeds
@settings(max_examples=40)
def test_no_event_holds_a_card_that_its_seat_may_not_see(seed):
    face_up = {"played", "turned_up", "discarded", "hand_opened", "round_ended"}
    for match, news in random_play(seed):
        for seat in (None, *range(len(match.hands))):
            events = msgspec.to_builtins(events_for(news, seat))
            challengers = [event["seat"] for event in events if event["kind"] == "challenged"]
            for event in events:
                if event["kind"] not in face_up and {"card", "cards", "hands"} & set(event):
                    mine = event["kind"] == "drew" and event["seat"] == seat
                    assert mine or (event["kind"] == "hand_shown" and challengers == [seat])


@seeds
@settings(max_examples=30)
def test_the_same_seed_and_moves_give_the_same_match_and_it_can_be_stored(seed):
    for (one, news), (other, same_news) in zip(random_play(seed), random_play(seed), strict=True):
        assert (copied(one), news) == (other, same_news)


def test_another_seed_gives_another_deal():
    assert (
        engine.new_match(Rules(), 2, b"a")[0].hands != engine.new_match(Rules(), 2, b"b")[0].hands
    )


def finishes(match, news, levels, random):
    bots = {seat: BOTS[level](match.rules, seat, random) for seat, level in enumerate(levels)}
    for _ in islice(play_out(match, news, bots), 50_000):
        pass
    return isinstance(match.decision, MatchOver) and bool(match.decision.winners)


@seeds
def test_bots_always_finish_the_match(seed):
    random = Random(seed)
    rules = random_rules(random)
    levels = random.choices(["easy", "normal", "hard"], k=random_seats(random, rules))
    assert finishes(*engine.new_match(rules, len(levels), str(seed).encode()), levels, random)


@pytest.mark.parametrize("level", BOTS)
@pytest.mark.parametrize("preset", ["classic", "party"])
@pytest.mark.parametrize("seed", [b"empty piles", b"2", b"3"])
def test_with_both_piles_empty_and_only_bots_left_the_round_still_ends(level, preset, seed):
    match, news = engine.new_match(rules_of(preset=preset, target=0), 3, seed)
    while match.draw_pile:
        match.hands[len(match.draw_pile) % 3].append(match.draw_pile.pop())
    assert finishes(match, news, [level] * 3, Random(1))


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize("seats", [2, 10])
def test_bots_finish_even_with_three_cards_that_flood_every_hand(level, seats):
    rules = rules_of(
        cards=["others draw to color, everyone draws 8"] * 3, target=0, force_play=True
    )
    assert finishes(*engine.new_match(rules, seats, b"flood"), [level] * seats, Random(1))

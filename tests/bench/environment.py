"""The PettingZoo environment beside RLCard's UNO environment, and what a search pays for a copy."""

import time
import timeit
from functools import partial
from random import Random
from statistics import median

from tests.bench.engine import rlcard_installed
from uno_engine import Bot, Game

STEPS = 20_000


def ours(random, count_played=False):
    """Single rounds for two. As in RLCard, nobody draws while a card fits."""
    from uno_engine.rl import UnoEnv

    env = UnoEnv({"target": 0}, count_played=count_played)
    env.reset(seed=0)
    for _ in range(STEPS):
        observation, _, terminated, _, _ = env.last()
        if terminated:
            env.reset()
            observation, *_ = env.last()
        actions = observation["action_mask"].nonzero()[0].tolist()
        env.step(random.choice(actions[:-1] or actions))


def rlcards(random):
    import rlcard

    env = rlcard.make("uno", {"seed": 0})
    state, _ = env.reset()
    for _ in range(STEPS):
        if env.is_over():
            state, _ = env.reset()
        state, _ = env.step(random.choice(list(state["legal_actions"])))


def per_cpu_second(play):
    began = time.process_time()
    play(Random(0))
    return STEPS / (time.process_time() - began)


def microseconds(copy):
    return median(timeit.repeat(copy, timer=time.process_time, number=1000, repeat=5)) * 1000


def environment(runs):
    """Two random agents, with an observation at each step. Needs the extra rl; installs RLCard."""
    with rlcard_installed():
        ours(Random(0)), rlcards(Random(0))  # so that importing them is not timed
        players = rlcards, ours, partial(ours, count_played=True)
        rates = [[per_cpu_second(play) for play in players] for _ in range(5 * runs)]
    yield f"RLCard, steps per CPU-second: {median(rate[0] for rate in rates):.0f}"
    for column, name in ((1, "ours"), (2, "with count_played")):
        ratio = median(rate[column] / rate[0] for rate in rates)
        yield f"{name}: {median(rate[column] for rate in rates):.0f} ({ratio:.2f} times)"
    game = Game(seats=4, seed=0)
    for _ in range(20):
        game.move(seat := game.waiting[0], Bot(game, seat).choose())
    clone, redealt = microseconds(game.clone), microseconds(lambda: game.redealt(0, seed=1))
    yield f"microseconds, 20 moves into a match of four: clone {clone:.0f}, redealt {redealt:.0f}"

"""Learns to beat `easy` from nothing but wins and losses: python engine/examples/learn.py [ROUNDS]

The policy is a softmax over the legal actions, linear in a few features, and trained by REINFORCE.
"""

import sys
from typing import Any

import numpy as np

from uno_engine.rl import UnoEnv

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 16_000
RATE = 0.02

rounds = UnoEnv({"target": 0}, bots={1: "easy"})  # an episode is one round
matches = UnoEnv("classic", bots={1: "easy"})
has_color = np.array([[card.startswith(c) for c in rounds.colors] for card in rounds.cards])
weights = np.zeros((len(rounds.actions), len(rounds.colors) + 2))
random = np.random.default_rng(0)


def features(row: Any) -> Any:
    """A constant, the cards held of each color, and whether the opponent is about to go out."""
    held = row[rounds.parts["hand"]] @ has_color
    return np.array([2, *(held - held.mean()), row[rounds.parts["counts"]][1] <= 2])


def play(env: UnoEnv, seed: int, explore: bool) -> tuple[float, Any]:
    """One episode. Gives its reward, and the gradient of the log-probability of its actions."""
    env.reset(seed=seed)
    gradient = np.zeros_like(weights)
    while True:
        observation, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            return reward, gradient
        legal, choice = observation["action_mask"].nonzero()[0], 0
        if len(legal) > 1:
            seen = features(observation["observation"])
            odds = np.exp(weights[legal] @ seen)
            odds /= odds.sum()
            choice = odds.cumsum().searchsorted(random.random()) if explore else odds.argmax()
            odds[choice] -= 1
            gradient[legal] -= np.outer(odds, seen)
        env.step(legal[choice])


usual_reward, wins = 0.0, []
for number in range(1, ROUNDS + 1):
    reward, gradient = play(rounds, number, explore=True)
    weights += RATE * (reward - usual_reward) * gradient
    usual_reward += (reward - usual_reward) / 100
    wins.append(reward > 0)
    if number in [ROUNDS >> halvings for halvings in range(8)]:
        rate, wins = sum(wins) / len(wins), []
        print(f"{number:6} rounds  {rate:4.0%}  {'#' * round(50 * rate)}", flush=True)

wins = [play(matches, ROUNDS + n, explore=False)[0] > 0 for n in range(1, ROUNDS // 80 + 1)]
print(f"On fresh deals it wins {sum(wins)} of {len(wins)} matches to 500 against easy.")

"""Learns the hard bot's weights by policy gradient, in single rounds against the yardstick.

    python -m tests.bench.tune_hard SEATS ROUNDS

Its seeds start with "tune", which no measurement uses.
"""

import math
import sys
from collections import defaultdict
from random import Random

from uno_engine.bots.hard import Hard
from uno_engine.bots.selfplay import play_out
from uno_engine.bots.weights import CROWD, DUEL
from uno_engine.bots.yardstick import Yardstick
from uno_engine.match import new_match
from uno_protocol import Rules

BATCH = 400
RULES = Rules(target=0)


class Learner(Hard):
    """Samples its plays, and sums the gradient of their log-probability."""

    def __init__(self, seat, random, weights):
        super().__init__(RULES, seat, random)
        self.weights = weights
        self.gradient = defaultdict(float)

    def pick(self, position, plays):
        features = [position.features(move) for move in plays]
        merits = [sum(self.weights[name] * x for name, x in each.items()) for each in features]
        odds = [math.exp(merit - max(merits)) for merit in merits]
        [picked] = self.random.choices(range(len(plays)), odds)
        for index, each in enumerate(features):
            pull = (index == picked) - odds[index] / sum(odds)
            for name, x in each.items():
                self.gradient[name] += pull * x
        return plays[picked]


def play_round(seats, number, weights):
    random = Random(f"tune {number}")
    bots = {seat: Yardstick(RULES, seat, random) for seat in range(1, seats)}
    bots[0] = learner = Learner(0, random, weights)
    match, news = new_match(RULES, seats, f"tune {number}".encode())
    for _ in play_out(match, news, bots):
        pass
    return match.scores[0] - sum(match.scores[1:]) / (seats - 1), learner.gradient


def main(seats, rounds):
    weights = defaultdict(float, DUEL if seats == 2 else CROWD)
    mean, square, lead = defaultdict(float), defaultdict(float), 0.0
    for step, first in enumerate(range(0, rounds, BATCH), 1):
        results = [play_round(seats, first + index, weights) for index in range(BATCH)]
        average = sum(points for points, _ in results) / BATCH
        lead += (average - lead) / min(step, 50)
        for name in list(weights):  # Adam, with a falling rate
            slope = sum((points - average) * gradient[name] for points, gradient in results)
            mean[name] = 0.9 * mean[name] + 0.1 * slope
            square[name] = 0.99 * square[name] + 0.01 * slope**2
            size = math.sqrt(square[name] / (1 - 0.99**step)) + 1e-9
            weights[name] += 0.15 * (1.1 - first / rounds) * mean[name] / size
        if step % 50 == 0:
            print(f"{first + BATCH} rounds: {lead:+.1f} points a round", file=sys.stderr)
    print({name: round(weight, 1) for name, weight in sorted(weights.items())})


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))

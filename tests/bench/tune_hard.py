"""Learns the hard bot's weights by policy gradient, in single rounds against the yardstick.

    python -m tests.bench.tune_hard duel|crowd|team ROUNDS

A team learns against two normal bots instead.
The seeds start with "tune", which no measurement uses.
"""

import math
import sys
from collections import defaultdict
from random import Random

from uno_engine.bots.hard import Hard
from uno_engine.bots.normal import Normal
from uno_engine.bots.selfplay import play_out
from uno_engine.bots.weights import CROWD, DUEL, TEAM
from uno_engine.bots.yardstick import Yardstick
from uno_engine.match import new_match
from uno_protocol import Rules

BATCH = 400
# The weights to begin with, the rules, and the seats: None is a learner.
GAMES = {
    "duel": (DUEL, Rules(target=0), [None, Yardstick]),
    "crowd": (CROWD, Rules(target=0), [None, Yardstick, Yardstick, Yardstick]),
    "team": (TEAM, Rules(target=0, teams=True), [None, Normal, None, Normal]),
}


class Learner(Hard):
    """Samples its plays, and sums the gradient of their log-probability."""

    def __init__(self, rules, seat, random, weights, gradient):
        super().__init__(rules, seat, random)
        self.weights, self.gradient = weights, gradient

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


def play_round(rules, seats, number, weights):
    random, gradient = Random(f"tune {number}"), defaultdict(float)
    bots = {
        seat: bot(rules, seat, random) if bot else Learner(rules, seat, random, weights, gradient)
        for seat, bot in enumerate(seats)
    }
    match, news = new_match(rules, len(seats), f"tune {number}".encode())
    for _ in play_out(match, news, bots):
        pass
    theirs = [score for score, bot in zip(match.scores, seats, strict=True) if bot]
    return match.scores[0] - sum(theirs) / len(theirs), gradient


def main(game, rounds):
    start, rules, seats = GAMES[game]
    weights = defaultdict(float, start)
    mean, square, lead = defaultdict(float), defaultdict(float), 0.0
    for step, first in enumerate(range(0, rounds, BATCH), 1):
        results = [play_round(rules, seats, first + index, weights) for index in range(BATCH)]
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
    main(sys.argv[1], int(sys.argv[2]))

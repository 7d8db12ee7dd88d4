"""Learns the hard bot's weights by policy gradient, in matches against a mix of opponents.

    python -m tests.bench.tune_hard duel|crowd|team|harsh ROUNDS RATE

It starts from the weights in force, and moves each by about RATE a batch: 0.3 suits a touch-up.
The seeds start with "tune", which no measurement uses.
"""

import math
import sys
from collections import defaultdict
from itertools import count, islice
from random import Random

from tests.engine.selfplay import play_out
from tests.engine.table import rules_of
from uno_engine.bots.hard import Hard
from uno_engine.bots.normal import Normal
from uno_engine.bots.weights import CROWD, DUEL, HARSH, TEAM
from uno_engine.bots.yardstick import Yardstick
from uno_engine.match import new_match
from uno_protocol import Rules
from uno_protocol.events import RoundEnded

BATCH = 300  # rounds
TEMPERATURE = 2  # how far below the best a merit may be, and still be tried often


class Learner(Hard):
    """Samples its moves, and notes for each the gradient of its log-probability."""

    def __init__(self, rules, seat, random, weights):
        super().__init__(rules, seat, random)
        self.weights, self.choices = weights, []

    def pick(self, position, options):
        merits = [option.merit(self.weights) / TEMPERATURE for option in options]
        odds = [math.exp(merit - max(merits)) for merit in merits]
        [picked] = self.random.choices(range(len(options)), odds)
        gradient = defaultdict(float)
        for index, option in enumerate(options):
            pull = (index == picked) - odds[index] / sum(odds)
            for name, x in option.features.items():
                gradient[name] += pull * x
        hand, wilds = len(position.view.hand), position.held[None]
        outlook = min(hand, 8), min(position.fewest_cards, 8), min(wilds, 2)
        self.choices.append((outlook, gradient))
        return options[picked].move


L, N, Y = Learner, Normal, Yardstick
# The weights, the rules, and the tables, which take turns.
GAMES = {
    "duel": (DUEL, Rules(), [[L, L], [L, Y], [L, L], [L, N]]),
    "crowd": (CROWD, Rules(), [[L, Y, Y, Y], [L, Y, L, Y], [L, L, Y, Y], [L, N, L, Y]]),
    "team": (TEAM, Rules(teams=True), [[L, N, L, N], [L, L, L, L]]),
    "harsh": (HARSH, rules_of(preset="no_mercy"), [[L, N], [L, L]]),
}


def rounds(rules, tables, weights):
    """For each round, every choice made in it: its outlook, its gradient, and the lead gained."""
    for number in count():
        random, table = Random(f"tune {number}"), tables[number % len(tables)]
        bots = {
            seat: bot(rules, seat, random, *[weights] * (bot is L))
            for seat, bot in enumerate(table)
        }
        match, dealt = new_match(rules, len(table), f"tune {number}".encode())
        for news in play_out(match, dealt, bots):
            for ended in (event for event in news if isinstance(event, RoundEnded)):
                choices, mean = [], sum(ended.points) / len(table)
                for seat in (seat for seat in bots if table[seat] is L):
                    lead = ended.points[seat] - mean
                    choices += [(*choice, lead) for choice in bots[seat].choices]
                    bots[seat].choices.clear()
                yield choices


def main(game, how_many, rate):
    start, rules, tables = GAMES[game]
    weights, steps = defaultdict(float, DUEL | start), how_many // BATCH
    played = rounds(rules, tables, weights)
    usual, times = defaultdict(float), defaultdict(int)  # the lead that each outlook brings
    mean, square = defaultdict(float), defaultdict(float)
    for step in range(1, steps + 1):
        slopes = defaultdict(float)
        for choices in islice(played, BATCH):
            for outlook, gradient, lead in choices:
                surprise = lead - usual[outlook]
                times[outlook] += 1
                usual[outlook] += surprise / times[outlook]
                for name, x in gradient.items():
                    slopes[name] += surprise * x
        for name in start:  # Adam, with a falling rate
            slope = slopes[name]
            mean[name] = 0.8 * mean[name] + 0.2 * slope
            square[name] = 0.99 * square[name] + 0.01 * slope**2
            size = math.sqrt(square[name] / (1 - 0.99**step)) + 1e-9
            weights[name] += rate * (1.1 - step / steps) * mean[name] / size
    print({name: round(weights[name], 1) for name in sorted(start)})


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]))

"""The engine's and the bots' benchmarks."""

import contextlib
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import islice
from random import Random
from statistics import median

from tests.arena import tally_of_first
from tests.bench.rivals import Blind, Bluffer, challenges_of, released_hard, tally_of
from tests.engine.randomly import random_rules, random_seats
from tests.engine.selfplay import play_out
from tests.engine.table import rules_of
from uno_engine.bots import BOTS
from uno_engine.core.state import waiting
from uno_engine.match import make_move, new_match, next_round
from uno_engine.play.legal import legal_moves
from uno_protocol import Rules

STEPS = 50_000
LADDER = ("hard", "normal"), ("normal", "easy")


def ours(random):
    """Rounds of one long match. As in RLCard, nobody draws while a card fits."""
    match, _ = new_match(Rules(target=10**9), 4, b"benchmark")
    for _ in range(STEPS):
        while not (seats := waiting(match)):
            next_round(match)
        moves = legal_moves(match, seats[0])
        make_move(match, seats[0], match.turn, random.choice(moves[:-1] or moves))


def rlcards(random, listing=True):
    """Without `listing`, it takes the moves from the state that each step builds anyway."""
    from rlcard.games.uno.game import UnoGame

    game = UnoGame(num_players=4)
    game.np_random.seed(0)
    state, _ = game.init_game()
    for _ in range(STEPS):
        if game.is_over():
            state, _ = game.init_game()
        moves = game.get_legal_actions() if listing else state["legal_actions"]
        state, _ = game.step(random.choice(moves))


def per_cpu_second(play):
    began = time.process_time()
    play(Random(0))
    return STEPS / (time.process_time() - began)


@contextlib.contextmanager
def rlcard_installed():
    with tempfile.TemporaryDirectory() as folder:
        install = [sys.executable, "-m", "pip", "install", "-q", f"--target={folder}"]
        subprocess.run([*install, "rlcard==1.2.0", "setuptools"], check=True, capture_output=True)
        sys.path.append(folder)
        yield


def engine(runs):
    """Four random players, listing the legal moves at each step. Installs RLCard for the run."""
    with rlcard_installed():
        rlcards(Random(0))  # so that importing it is not timed
        players = ours, rlcards, partial(rlcards, listing=False)
        rates = [[per_cpu_second(play) for play in players] for _ in range(5 * runs)]
    yield f"steps per CPU-second: {median(rate[0] for rate in rates):.0f}"
    for column, way in ((1, "get_legal_actions()"), (2, "the list in its state")):
        ratio = median(rate[0] / rate[column] for rate in rates)
        yield f"RLCard, by {way}: {median(rate[column] for rate in rates):.0f} ({ratio:.2f} times)"


def bots(runs):
    """Classic matches to 500 against the yardstick, as in `uno-server arena --seed report`."""
    for seats in (2, 4):
        for level in ("easy", "normal", "hard"):
            tally = tally_of_first([level, *["yardstick"] * (seats - 1)], 2000, "report")
            rate, (low, high) = tally.rate, tally.interval
            yield f"{level}, {seats} players: {rate:.1%} ({low:.1%} to {high:.1%})"


NEW_RULES = [
    {"stacking": True, "stack_on": "higher"},
    {"stacking": True, "stack_on": "any"},
    {"deflect": "reverse"},
    {"deflect": "skip"},
    {"deflect": "both"},
    {"multiple": "identical"},
    {"multiple": "number"},
    {"last_card": "no_wild"},
    {"last_card": "number"},
    {"play_drawn": True},
    {"uno_penalty": 0},
    {"uno_penalty": 8},
    {"mercy": 15},
    {"shuffle_hands": True},
    {"scoring": "elimination"},
    {"teams": True},
    {"teams": True, "partner_hands": True},
]


def share(one, other, rules, matches, seeds):
    tally = tally_of(one, other, rules, matches, seeds)
    low, high = tally.interval
    return f"{tally.rate:.1%} ({low:.1%} to {high:.1%})"


def rivals(runs):
    """The hard bot in classic matches to 500, against its released self and against bluffers."""
    yield f"against the release: {share(BOTS['hard'], released_hard(), Rules(), 2000, 'rivals')}"
    for opponent in (Bluffer, BOTS["normal"]):
        yield f"200 matches against {opponent.__name__}: {challenges_of(opponent, 200, 'bluffs')}"


def decks(runs):
    """With each other deck's preset: 2,000 matches to 200 between two bots."""
    for preset in ("no_mercy", "flip"):
        rules = rules_of(preset=preset, target=200)
        for better, worse in LADDER:
            figure = share(BOTS[better], BOTS[worse], rules, 2000, "decks")
            yield f"{preset}: {better} beats {worse} {figure}"
    figure = share(Blind, BOTS["normal"], rules, 2000, "decks")
    yield f"flip: hard, if it never looks at a back, beats normal {figure}"


def house(runs):
    """Under each of these house rules: matches to 100 between two levels."""

    def figure(better, worse, rules):
        matches = 800 if rules.teams else 400  # luck counts for more among four
        return f"{better} beats {worse} {share(BOTS[better], BOTS[worse], rules, matches, 'house')}"

    for keys in NEW_RULES:
        name = ", ".join(f"{key} {value}" for key, value in keys.items())
        yield f"{name}: {', '.join(figure(*pair, Rules(target=100, **keys)) for pair in LADDER)}"


def thinking(runs):
    """The hard bot's CPU time for a decision, over 300 matches under random rules."""
    times = []

    class Timed(BOTS["hard"]):
        def decide(self, view, moves):
            began = time.thread_time()
            move = super().decide(view, moves)
            times.append((time.thread_time() - began) * 1e3)
            return move

    for seed in range(300):
        random = Random(seed)
        rules = random_rules(random)
        match, news = new_match(rules, random_seats(random, rules), str(seed).encode())
        players = {s: Timed(rules, s, random) for s in range(len(match.hands))}
        for _ in islice(play_out(match, news, players), 1000):  # some rules make endless rounds
            pass
    yield f"ms for {len(times)} decisions: median {median(times):.2f}, longest {max(times):.1f}"

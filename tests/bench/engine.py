"""The engine's and the bots' benchmarks."""

import contextlib
import subprocess
import sys
import tempfile
import time
from functools import partial
from random import Random
from statistics import median

from tests.arena import tally_of_first
from tests.engine.randomly import random_rules, random_seats
from uno_engine.bots import BOTS
from uno_engine.bots.selfplay import play_out
from uno_engine.core.state import waiting
from uno_engine.match import allowed_seats, make_move, new_match, next_round
from uno_engine.play.legal import legal_moves
from uno_protocol import Rules
from uno_server.devtools.arena.figures import wilson

STEPS = 50_000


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


def wins_of(better, worse, rules, matches):
    """Each seed is played twice, with the sides changed. Under `teams`, a side is two bots."""
    seats, wins = allowed_seats(rules)[0], 0
    for number in range(matches):
        seed, side = f"house {number // 2}", number % 2
        levels = [better if seat % 2 == side else worse for seat in range(seats)]
        players = {
            s: BOTS[level](rules, s, Random(f"{seed} {s}")) for s, level in enumerate(levels)
        }
        match, news = new_match(rules, seats, seed.encode())
        for _ in play_out(match, news, players):
            pass
        wins += side in match.decision.winners
    return wins


def house(runs):
    """Under each of these house rules: matches to 500 between two levels."""

    def figure(better, worse, rules):
        matches = 500 if rules.teams else 200  # luck counts for more among four
        wins = wins_of(better, worse, rules, matches)
        low, high = wilson(wins, matches)
        return f"{better} beats {worse} {wins / matches:.0%} ({low:.0%} to {high:.0%})"

    for keys in NEW_RULES:
        pairs = ("hard", "normal"), ("normal", "easy")
        name = ", ".join(f"{key} {value}" for key, value in keys.items())
        yield f"{name}: {', '.join(figure(*pair, Rules(**keys)) for pair in pairs)}"


def thinking(runs):
    """The hard bot's CPU time for a decision, over 300 rounds under random rules."""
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
        for _ in play_out(
            match, news, {s: Timed(rules, s, random) for s in range(len(match.hands))}
        ):
            pass
    yield f"ms for {len(times)} decisions: median {median(times):.2f}, longest {max(times):.1f}"

"""The engine's and the bots' benchmarks."""

import contextlib
import io
import subprocess
import sys
import tempfile
import time
from random import Random
from statistics import median

import trio

from tests.engine.randomly import random_rules, random_seats
from uno_engine.bots import BOTS
from uno_engine.legal import legal_moves
from uno_engine.match import make_move, new_match
from uno_engine.selfplay import play_out
from uno_engine.state import in_round, waiting
from uno_protocol import Rules
from uno_server.proving.arena import Tally, run, wilson

STEPS = 200_000


def ours(random):
    steps, rules = 0, Rules(target=0)
    while steps < STEPS:
        match, _ = new_match(rules, 4, random.randbytes(8))
        while in_round(match):
            [seat] = waiting(match)
            moves = legal_moves(match, seat)
            # RLCard offers a draw only when nothing fits, so these players don't draw by choice either.
            make_move(match, seat, match.turn, random.choice(moves[:-1] or moves))
            steps += 1
    return steps


def rlcards(random):
    from rlcard.games.uno.game import UnoGame

    steps, game = 0, UnoGame(num_players=4)
    game.np_random.seed(0)
    while steps < STEPS:
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(random.choice(state["legal_actions"]))
            steps += 1
    return steps


def per_cpu_second(play):
    began = time.process_time()
    return play(Random(0)) / (time.process_time() - began)


def engine(runs):
    """Four random players, with the legal moves listed at each step. Installs RLCard for the run."""
    with tempfile.TemporaryDirectory() as folder:
        install = [sys.executable, "-m", "pip", "install", "-q", f"--target={folder}", "rlcard==1.2.0", "setuptools"]
        subprocess.run(install, check=True, capture_output=True)
        sys.path.append(folder)
        rlcards(Random(0))  # so that importing it is not timed
        pairs = [(per_cpu_second(ours), per_cpu_second(rlcards)) for _ in range(runs)]
    mine, theirs = (median(column) for column in zip(*pairs, strict=True))
    yield f"steps per CPU-second: {mine:.0f}, RLCard {theirs:.0f} ({mine / theirs:.1f} times)"


def bots(runs):
    """Classic matches to 500 against the yardstick, as `uno-server arena --seed report` plays them."""
    for seats in (2, 4):
        for level in ("easy", "normal", "hard"):
            tallies = [Tally(name, name) for name in (level, *["yardstick"] * (seats - 1))]
            with contextlib.redirect_stderr(io.StringIO()):
                trio.run(run, tallies, Rules(), 2000, "report", 1)
            low, high = wilson(tallies[0].wins, 2000)
            yield f"{level}, {seats} players: {tallies[0].wins / 2000:.1%} ({low:.1%} to {high:.1%})"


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
        for _ in play_out(match, news, {s: Timed(rules, s, random) for s in range(len(match.hands))}):
            pass
    yield f"ms for {len(times)} decisions: median {median(times):.2f}, longest {max(times):.1f}"

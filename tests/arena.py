"""The arena, for tests and benchmarks that compare bots."""

from uno_protocol import Rules
from uno_server.devtools.arena.contest import Contest
from uno_server.devtools.arena.entrants import parse_entrant, told_apart
from uno_server.devtools.arena.figures import tally_of
from uno_server.devtools.arena.jobs import Terms
from uno_server.devtools.arena.schedule import arena_fixtures


def tally_of_first(bots, matches, seed):
    """As in `uno-server arena BOTS --matches N --seed SEED`."""
    contest = Contest(told_apart(list(map(parse_entrant, bots))), Terms(Rules()), seed)
    return tally_of(0, contest.play(arena_fixtures(len(bots), matches, seed, fresh=False)))

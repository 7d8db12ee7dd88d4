"""`uno-server arena`: bots against bots, with win rates and how far to trust them."""

import json
import math
import secrets
import shlex
import sys
from dataclasses import dataclass, field

import trio

from uno_engine.bots import BOTS
from uno_engine.match import max_seats, seat_problem
from uno_protocol import Clock, Rules
from uno_protocol.base.text import listed, printable
from uno_protocol.game.rules import MIN_SEATS
from uno_protocol.setup.flags import Parser, add_option_flags, checked, chosen_options, number
from uno_protocol.setup.options import changed

from ..client_process import PLACEHOLDER, add_timeout_flag
from .one_match import Entrant, play_match

_Z = 1.959964  # for 95%


@dataclass
class Tally:
    name: str
    entrant: Entrant
    wins: float = 0  # a shared win counts as a share
    forfeits: list[str] = field(default_factory=list)


def wilson(wins: float, matches: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    spread = _Z * math.sqrt(wins * (matches - wins) / matches + _Z**2 / 4)
    middle, whole = wins + _Z**2 / 2, matches + _Z**2
    return max((middle - spread) / whole, 0), min((middle + spread) / whole, 1)


def _tally(text: str) -> Tally:
    if text in BOTS:
        return Tally(text, text)
    if PLACEHOLDER not in text:
        raise ValueError(
            f"expected {listed(BOTS, 'or')}, or a quoted command with {PLACEHOLDER}, got {text}"
        )
    return Tally(text, shlex.split(text.replace("\\", "\\\\") if sys.platform == "win32" else text))


def main(arguments: list[str]) -> int:
    parser = Parser(
        prog="uno-server arena",
        description="Plays bots against each other. Each deal is played once from every seat. "
        "A bot that exits or stalls forfeits that match.",
        epilog="The yardstick bot saves its wild cards and otherwise plays at random.",
    )
    add = parser.add_argument
    add(
        "bots",
        nargs="+",
        type=checked(_tally),
        metavar="BOT",
        help=f'{listed(BOTS, "or")}; or a quoted command such as "python bot.py {PLACEHOLDER}".',
    )
    add("-n", "--matches", type=number(1, 10**7), default=100, metavar="N", help="100 by default.")
    add("--seed", help="Any text. The same seed gives the same deals.")
    add_timeout_flag(parser)
    add("--json", action="store_true", help="Print the results as JSON.")
    add_option_flags(parser, times=False)
    flags = parser.parse_intermixed_args(arguments)
    rules, _ = changed(Rules(), Clock(), chosen_options(parser, flags))
    if not MIN_SEATS <= len(flags.bots) <= max_seats(rules):
        parser.error(f"expected {MIN_SEATS} to {max_seats(rules)} bots, got {len(flags.bots)}")
    if problem := seat_problem(rules, len(flags.bots)):
        parser.error(problem)
    names = [tally.name for tally in flags.bots]
    for place, tally in enumerate(flags.bots):
        if names.count(tally.name) > 1:
            tally.name += f" #{names[: place + 1].count(tally.name)}"
    seed = flags.seed or secrets.token_hex(4)
    trio.run(run, flags.bots, rules, flags.matches, seed, flags.timeout / 1000)
    (_print_json if flags.json else _print_table)(flags.bots, flags.matches, seed)
    return 0


async def run(tallies: list[Tally], rules: Rules, matches: int, seed: str, seconds: float) -> None:
    for index in range(matches):
        deal, shift = divmod(index, len(tallies))
        seated = tallies[shift:] + tallies[:shift]
        entrants = [tally.entrant for tally in seated]
        result = await play_match(
            entrants, rules, f"{seed} {deal}".encode(errors="replace"), seconds
        )
        for seat in result.winners:
            seated[seat].wins += 1 / len(result.winners)
        if result.forfeit:
            seat, why = result.forfeit
            seated[seat].forfeits.append(f"match {index + 1}: {why}")
        _progress(index + 1, matches)


def _progress(done: int, total: int) -> None:
    bar = f"[{'#' * (30 * done // total):<30}] {done}/{total}"
    if sys.stderr.isatty():
        print(f"\r{bar}", end="\n" * (done == total), file=sys.stderr, flush=True)
    elif 10 * done // total > 10 * (done - 1) // total:
        print(bar, file=sys.stderr, flush=True)


def _print_table(tallies: list[Tally], matches: int, seed: str) -> None:
    print(printable(f"{matches} matches, with --seed {shlex.quote(seed)}"))
    print(f"{'wins':>8}  {'rate':>6}  {'95% interval':>14}  forfeits  bot")
    for tally in tallies:
        low, high = wilson(tally.wins, matches)
        rates = f"{tally.wins / matches:>6.1%}  {f'{low:.1%} - {high:.1%}':>14}"
        wins, forfeits = round(tally.wins, 1), len(tally.forfeits)
        print(f"{wins:>8g}  {rates}  {forfeits:>8}  {printable(tally.name)}")
    for tally in tallies:
        for forfeit in tally.forfeits[:3]:
            print(printable(f"{tally.name} forfeited {forfeit}"))


def _print_json(tallies: list[Tally], matches: int, seed: str) -> None:
    bots = [
        {
            "name": tally.name,
            "wins": round(tally.wins, 6),
            "rate": tally.wins / matches,
            "interval": wilson(tally.wins, matches),
            "forfeits": tally.forfeits,
        }
        for tally in tallies
    ]
    print(json.dumps({"matches": matches, "seed": seed, "bots": bots}, indent=2))

"""`uno-server check-client`: tells an author whether their client is right."""

import argparse

import trio

from uno_protocol.base.text import printable
from uno_protocol.setup.flags import Parser

from ..client_process import PLACEHOLDER, add_timeout_flag
from .plain_match import Trial
from .variations import TRIALS

_AT_ONCE = 5


def main(arguments: list[str]) -> int:
    parser = Parser(
        prog="uno-server check-client",
        usage="%(prog)s [--timeout SECONDS] -- COMMAND...",
        description=f'Runs your client once for each check, with "{PLACEHOLDER}" in its command '
        "replaced by HOST:PORT. It must join the open table, agree, and play to the end.",
    )
    add_timeout_flag(parser)
    parser.add_argument("command", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    flags = parser.parse_args(arguments)
    command = flags.command[1:] if flags.command[:1] == ["--"] else flags.command
    if not any(PLACEHOLDER in word for word in command):
        parser.error(
            f'give a command with "{PLACEHOLDER}" in it, as in: -- python bot.py "{PLACEHOLDER}"'
        )
    return trio.run(_check, [trial(command, flags.timeout / 1000) for trial in TRIALS])


async def _check(trials: list[Trial]) -> int:
    verdicts: dict[Trial, str | None] = {}
    limiter = trio.CapacityLimiter(_AT_ONCE)

    async def run(trial: Trial) -> None:
        async with limiter:
            verdicts[trial] = await trial.verdict()

    first, *rest = trials
    await run(first)
    _report(first, verdicts[first])
    if verdicts[first]:
        print("The other checks need a client that plays a plain match.")
        return 1
    async with trio.open_nursery() as nursery:
        for trial in rest:
            nursery.start_soon(run, trial)
    for trial in rest:
        _report(trial, verdicts[trial])
    required = [trial for trial in trials if trial.required]
    passed = sum(verdicts[trial] is None for trial in required)
    optional = [verdicts[trial] is None for trial in trials if not trial.required]
    extra = f"{sum(optional)} of {len(optional)} optional"
    print(f"{passed} of {len(required)} required checks passed, and {extra}.")
    return int(passed < len(required))


def _report(trial: Trial, problem: str | None) -> None:
    status = "ok" if problem is None else "FAIL" if trial.required else "no"
    print(f"{status:<5} {trial.name}{'' if trial.required else ' (optional)'}", flush=True)
    if problem:
        for line in (problem, f'See "{trial.section}" in SPEC.md.', *trial.evidence()):
            print(f"        {printable(line)}")

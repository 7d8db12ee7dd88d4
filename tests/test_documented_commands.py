"""The commands in the manuals and in `--help` work in Windows PowerShell as well as in sh."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from uno_protocol.setup.phrases import parse_card

ROOT = Path(__file__).parents[1]
MANUALS = [
    ROOT / "README.md",
    *(
        manual
        for folder in ("protocol", "engine", "server", "client", "tests")
        for manual in sorted((ROOT / folder).rglob("*.md"))
        if "node_modules" not in manual.parts
    ),
]
PROGRAMS = r"(\w+=\S+ )?(uno|uno-server|python3?|py|pipx?|uv|npm|node|sqlite3|\.venv\S+) "
ONLY_FOR_LINUX = re.compile(r"sudo |/opt/|^\.ci/")
QUOTED = re.compile(r""""[^"]*"|'[^']*'""")


def powershell_problem(command):
    """Why Windows PowerShell 5.1 would not run this as sh does, if it would not."""
    if any('"' in quoted[1:-1] for quoted in QUOTED.findall(command)) or '\\"' in command:
        return "it drops double quotes from within an argument"
    unquoted = QUOTED.sub("''", command).partition(" #")[0]
    for pattern, problem in {
        r"&&|\|\|": "it has no && or ||",
        r"[{}]": "braces make a script block",
        r"^\w+=": "it sets variables in another way",
        r"[<$@`]|\\$": "it gives <, $, @, ` and a closing backslash other meanings",
        r"\.venv/bin|\bpython3\b": "Windows has .venv\\Scripts, and py",
    }.items():
        if re.search(pattern, unquoted):
            return problem
    return None


def commands_for_windows(manual):
    """Those in running text and in blocks, apart from a block that a PowerShell one follows."""
    manual = re.sub(r"```sh\n[^`]*```\s*```powershell\n", "```sh\n", manual)
    blocks = re.findall(r"```(?:sh|powershell)\n(.*?)```", manual, re.DOTALL)
    prose = re.sub(r"```.*?```", "", manual, flags=re.DOTALL)
    spans = [span for span in re.findall("`([^`]+)`", prose) if re.match(PROGRAMS, span)]
    commands = [*"".join(blocks).splitlines(), *spans]
    return [command for command in commands if not ONLY_FOR_LINUX.search(command)]


@pytest.mark.parametrize(
    "manual",
    [
        "Run `uno-server check-client -- python bot.py {address}`.",
        "```sh\nuno stop && uno host\n```",
        "`UNO_PASSWORD=teatime uno host`",
        """`uno solo --card '"speak in rhyme"'`""",
        "```sh\nuno\n```\n\n```powershell\n.venv/bin/uno\n```",
    ],
)
def test_the_usual_mistakes_are_noticed(manual):
    assert any(map(powershell_problem, commands_for_windows(manual)))


@pytest.mark.parametrize("manual", MANUALS, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_each_command_in_a_manual_works_in_powershell_or_has_a_form_that_does(manual):
    commands = commands_for_windows(manual.read_text(encoding="utf-8"))
    assert {each: powershell_problem(each) for each in commands if powershell_problem(each)} == {}


def printed_by(module, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", module, *arguments], capture_output=True, text=True
    )
    return " ".join((done.stdout + done.stderr).split())


def test_the_hint_for_a_missing_address_can_be_typed_as_it_stands():
    hint = re.search(r"as in: (.*)\. See", printed_by("uno_server", "check-client"))[1]
    assert "{address}" in hint and powershell_problem(hint) is None


def test_the_cards_that_the_help_suggests_can_be_typed_as_they_stand():
    examples = re.findall(
        r"such as (\"[^\"]*\"|'[^']*')", printed_by("uno_client", "solo", "--help")
    )
    assert not any(map(powershell_problem, examples))
    steps, words = (parse_card(*shlex.split(example)) for example in examples)
    assert (len(steps.steps), words.text) == (2, "speak in rhyme")


def test_a_rule_in_single_quotes_may_follow_steps_and_hold_an_apostrophe():
    assert parse_card("next skips, 'don't laugh'") == parse_card('next skips, "don\'t laugh"')


def test_ci_runs_the_readmes_test_command():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    [command] = re.findall(r"^python3 .*pytest.*$", readme, re.MULTILINE)
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8")

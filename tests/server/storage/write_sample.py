"""Writes the database that stands for a new stored format, with what its players were told.

    python -m tests.server.storage.write_sample

Run it once for each format. A folder under `released/` never changes afterwards.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import trio
from trio.testing import MockClock

from tests.harness import running, wait
from uno_server.storage import database

CARDS = [{"effect": "joke"}, {"steps": [{"who": "others", "what": "go_to", "n": 1}], "text": "Hum"}]
RULES = {"preset": "party", "target": 30, "custom_cards": CARDS}
HANDS = ["red-1 wild-draw4 wild-custom1 wild-custom2", "blue-1 blue-2 blue-3", "green-1 green-2"]
MOVES = [
    {"kind": "play", "card": "red-1"},
    {"kind": "draw"},
    *({"kind": "play", "card": card, "color": "red"} for card in HANDS[0].split()[1:]),
]


async def fill(site):
    """A finished match, and a live one in each of several phases. Gives who plays in those."""
    [host] = await site.match("Host", bots=1, rules={"target": 0, "hand_size": 2})
    await wait(3600)
    people = []
    for number, move in enumerate([*MOVES, MOVES[0]]):
        hands = HANDS if number < len(MOVES) else ["red-1", *HANDS[1:]]
        position = {"top": "red-5", "hands": hands, "draws": "red-9"}
        [person] = await site.match(f"Player {number}", bots=2, rules=RULES, **position)
        await person.move(**move)
        people.append(person)
        if number % 2:
            await person.drop()
    requests = [{"type": "list_matches"}, {"type": "get_match", "match": 1}]
    history = [(each, await host.do(**each)) for each in [*requests, {"type": "get_leaderboard"}]]
    return {
        "people": [{"token": p.token, "view": p.view, "rules": p.table["rules"]} for p in people],
        "history": [
            (each, {k: v for k, v in reply.items() if k != "re"}) for each, reply in history
        ],
    }


async def main():
    folder = Path(__file__).parent / "released" / f"format-{database.FORMAT}"
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        async with running(Path(scratch, "live")) as site:
            told = await fill(site)
            crashed = shutil.copytree(Path(scratch, "live"), Path(scratch, "crashed"))
        with closing(sqlite3.connect(crashed / database.FILE_NAME)) as db:
            db.execute("VACUUM INTO ?", (str(folder / database.FILE_NAME),))
    (folder / "told.json").write_text(json.dumps(told) + "\n")


if __name__ == "__main__":
    trio.run(main, clock=MockClock(autojump_threshold=0))

"""Damage is noticed and named. What is sound is served, and nothing is overwritten."""

import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.harness import running
from tests.server.storage.files import LAST_CARDS, POSITION, after_a_kill, flip_bit, query
from uno_server.storage import database
from uno_server.storage.database import StoreError
from uno_server.storage.store import Store


def execute(script):
    def change(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return change


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.write_bytes(b"my shopping list\n" * 500), "is damaged"),
        (lambda path: path.write_bytes(b"x"), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (
            lambda path: path.write_bytes(
                (b := path.read_bytes())[:4096] + b"\xff" * (len(b) - 4096)
            ),
            "is damaged",
        ),
        (execute("PRAGMA user_version = 99"), "from a newer uno-server"),
        (execute("PRAGMA application_id = 7"), "not one of uno-server's"),
        (execute("UPDATE server SET document = x'c1'"), "is damaged"),
    ],
)
def test_a_damaged_or_newer_database_is_never_overwritten(tmp_path, harm, words):
    Store(tmp_path).close()
    path = tmp_path / database.FILE_NAME
    harm(path)
    before = path.read_bytes()
    with (
        pytest.raises(StoreError, match=f"{words}.*--data-dir"),
        closing(Store(tmp_path)) as store,
    ):
        store.load()
    assert path.read_bytes() == before


@pytest.fixture
async def evening(autojump_clock, tmp_path):
    """Ada has won a match, and plays Bo at table 2. Cy plays Di at table 3."""
    async with running(tmp_path / "data") as site:
        [ada] = await site.match("Ada", bots=1, **LAST_CARDS)
        await ada.move("play", card="red-1")
        await ada.do("leave_table")
        await ada.drop()
        people = [*await site.match("Ada", "Bo", **POSITION), *await site.match("Cy", "Di")]
    return tmp_path / "data", *(person.token for person in people)


async def test_any_changed_bit_in_a_table_is_noticed_and_the_other_table_is_served(
    evening, tmp_path, caplog
):
    folder, ada, _, cy, _ = evening
    for number, bit in enumerate(Random(0).sample(range(16_000), 30)):
        copy = shutil.copytree(folder, tmp_path / str(number))
        flip_bit(copy, "tables", "id = 2", bit)
        caplog.clear()
        async with running(copy) as site:
            assert "table" not in (await site.player("Ada", token=ada)).last("welcome")
            assert (await site.player("Cy", token=cy)).view["round"] == 1
        assert "Table 2 is damaged" in caplog.text
        assert query(copy, "SELECT what FROM damaged WHERE length(document) > 999") == [
            ("Table 2",)
        ]


async def test_a_bot_takes_the_seat_of_a_damaged_player(evening, caplog):
    folder, _, bo, _, _ = evening
    flip_bit(folder, "players", "id = 'Ada'", 99)
    async with running(folder) as site:
        table = (await site.player("Bo", token=bo)).table
    assert [seat["bot"] for seat in table["seats"]] == [True, False] and table["owner"] == "Bo"
    assert "The player Ada is damaged" in caplog.text


@pytest.mark.parametrize(
    ("table", "named", "request_", "field"),
    [
        ("pages", "Page 0 of record 1", {"type": "get_match", "match": 1}, "updates"),
        ("matches", "Match 1", {"type": "list_matches"}, "matches"),
        ("standings", "Line 1 of the leaderboard", {"type": "get_leaderboard"}, "standings"),
    ],
)
async def test_damaged_history_is_named_once_and_left_out(
    evening, caplog, table, named, request_, field
):
    folder, ada, *_ = evening
    flip_bit(folder, table, "1", 99)
    async with running(folder) as site:
        client = await site.player("Ada", token=ada)
        for _ in range(2):
            assert (await client.do(**request_))[field] == []
        await client.move("play", card="red-1")
    assert caplog.text.count(f"{named} is damaged") == 1


async def test_damaged_updates_leave_a_gap_in_their_record(evening, caplog):
    folder, ada, *_ = evening
    flip_bit(folder, "updates", "record = 2", 99)
    async with running(folder) as site:
        client = await site.player("Ada", token=ada)
        await client.do("end_match")
        assert [u["seq"] for u in (await client.do("get_match", match=2))["updates"]] == [3]
    assert "Record 2, from update 0 is damaged" in caplog.text


async def test_a_damaged_entry_of_the_journal_costs_only_what_no_later_one_says(
    autojump_clock, tmp_path, caplog
):
    async with running(tmp_path / "live") as site:
        ada, _ = await site.match("Ada", "Bo", **POSITION)
        await ada.move("play", card="red-1")
        folder = after_a_kill(tmp_path / "live", tmp_path / "crashed")
    flip_bit(folder, "journal", "id = 3", 99)  # in which the table was opened
    async with running(folder) as site:
        assert (await site.player("Ada", token=ada.token)).view["top"] == "red-1"
        assert (await site.table("Cy"))[0].table["id"] == 2
    assert "Entry 3 of the journal is damaged" in caplog.text


async def test_a_player_whose_leaving_was_in_a_damaged_entry_is_at_one_table_only(
    autojump_clock, tmp_path
):
    async with running(tmp_path / "live") as site:
        ada, bo = await site.table("Ada", "Bo")
        await bo.do("leave_table")
        [(leaving,)] = site.server.store.db.execute("SELECT max(id) FROM journal")
        await bo.do("create_table")
        folder = after_a_kill(tmp_path / "live", tmp_path / "crashed")
    flip_bit(folder, "journal", f"id = {leaving}", 99)
    async with running(folder) as site:
        ada, bo = [await site.player("?", token=person.token) for person in (ada, bo)]
        assert [seat["name"] for seat in ada.table["seats"]] == ["Ada"]
        assert {push["table"]["id"] for push in bo.all("table")} == {2}

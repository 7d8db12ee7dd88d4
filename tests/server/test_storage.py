import json
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
import trio

from tests.harness import framed, holds, running, wait
from uno_server.storage import database
from uno_server.storage.database import StoreError
from uno_server.storage.documents import Batch
from uno_server.storage.journal import Journal
from uno_server.storage.store import Store

POSITION = {"top": "red-5", "hands": ["red-1 red-2", "blue-1 blue-2"]}
FLAT_OUT = {"bot_delay_ms": 0, "break_ms": 0}
RELEASED = Path(__file__).parent / "released"


def snapshot(folder, copy):
    """What kill -9 would leave at this moment."""
    return shutil.copytree(folder, copy)


async def test_all_that_was_told_is_there_after_a_crash(autojump_clock, tmp_path):
    async with running(tmp_path / "live") as site:
        ada, bo = await site.match("Ada", "Bo", **POSITION)
        [cy] = await site.table("Cy", bots=2, rules={"preset": "party"})
        await wait(45)
        await ada.move("play", card="red-1")
        await wait(10)
        before = await ada.do("info")
        crashed = snapshot(tmp_path / "live", tmp_path / "crashed")
    async with running(crashed) as site:
        await wait(60)
        again = await site.player("Bo", token=bo.token)
        assert again.last("update") == bo.last("update") | {"events": []}
        assert again.last("update")["banks_ms"] == [15_000, 30_000]
        assert (await site.player("Cy", token=cy.token)).table == cy.table
        assert (await again.do("info"))["server_id"] == before["server_id"]
        await again.move("catch", target=0)
        assert (await site.table("Di"))[0].table["id"] == 3


async def test_nothing_is_told_before_it_is_stored_and_a_slow_disk_holds_up_no_ping(site):
    ada, bo = await site.match("Ada", "Bo", **POSITION)
    cy = await site.player("Cy")
    site.server.store.delay = lambda: 3
    assert (
        await ada.ask("move", turn=ada.view["turn"], move={"kind": "play", "card": "red-1"}) is None
    )
    await cy.do("ping")
    assert bo.view["top"] == "red-5"
    await wait(3)
    assert bo.view["top"] == "red-1"


async def test_a_quiet_server_stores_and_tells_a_move_before_anything_else_runs(site, monkeypatch):
    ada, bo = await site.match("Ada", "Bo", **POSITION)
    await wait(1)
    rows = site.server.store._db.execute("SELECT count(*) FROM journal").fetchone()[0]
    monkeypatch.delattr(Store, "write")  # which is how the post's own task would store it
    await ada.move("play", card="red-1")
    assert bo.view["top"] == "red-1"
    assert site.server.store._db.execute("SELECT count(*) FROM journal").fetchone()[0] == rows + 1


async def test_tokens_are_stored_hashed_in_a_private_wal_database(autojump_clock, tmp_path):
    async with running(tmp_path) as site:
        ada = await site.player("Ada")
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
        assert b"Ada" in stored and ada.token.encode() not in stored
    assert (tmp_path / database.FILE_NAME).stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(tmp_path / database.FILE_NAME)) as db:
        assert db.execute("SELECT * FROM pragma_journal_mode, pragma_user_version").fetchone() == (
            "wal",
            1,
        )


@pytest.mark.parametrize(
    ("trouble", "cure"),
    [
        ("PRAGMA query_only = ON", "PRAGMA query_only = OFF"),
        ("PRAGMA max_page_count = 1", "PRAGMA max_page_count = 99999"),
    ],
    ids=["read-only", "full"],
)
async def test_a_failing_disk_lets_play_go_on_with_a_warning_and_catches_up(
    site, caplog, trouble, cure
):
    db = site.server.store._db
    db.execute(trouble)
    [ada] = await site.match("Ada", bots=2, spectate=True, clock=FLAT_OUT)
    await wait(1)
    assert ada.view["phase"] == "match_over" and "not being saved" in caplog.text
    assert [notice["code"] for notice in ada.all("notice")] == ["not_saving"]
    assert (await site.player("Bo")).inbox[-1]["code"] == "not_saving"
    db.execute(cure)
    await wait(5)
    assert ada.last("notice")["code"] == "saving"
    assert (await ada.do("get_match", match=1))["updates"][0]["seq"] == 1


async def test_a_disk_that_is_read_only_from_the_start_still_serves_what_it_has(
    autojump_clock, tmp_path, monkeypatch
):
    async with running(tmp_path) as site:
        ada, _ = await site.match("Ada", "Bo", **POSITION)

    def refuse(*_, **__):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(Path, "touch", refuse)
    async with running(tmp_path) as site:
        again = await site.player("Ada", token=ada.token)
        assert "Read-only file system" in again.last("notice")["message"]
        await again.move("play", card="red-1")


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
        (execute("INSERT INTO tables VALUES (1, 0, x'c1', NULL)"), "is damaged"),
    ],
)
def test_a_damaged_or_newer_database_is_never_overwritten(tmp_path, harm, words):
    Store.open(tmp_path).close()
    path = tmp_path / database.FILE_NAME
    harm(path)
    before = path.read_bytes()
    with (
        pytest.raises(StoreError, match=f"{words}.*--data-dir"),
        closing(Store.open(tmp_path)) as store,
    ):
        store.load()
    assert path.read_bytes() == before


def test_a_database_that_another_server_is_using_is_refused(tmp_path):
    with closing(Store.open(tmp_path)), pytest.raises(StoreError, match="Another server is using"):
        Store.open(tmp_path)


def test_a_later_migration_runs_once_and_keeps_the_data(tmp_path, monkeypatch):
    with closing(Store.open(tmp_path)) as store:
        server_id = store.load()[0]
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, "CREATE TABLE later (x)"])
    for _ in range(2):
        with closing(Store.open(tmp_path)) as store:
            assert store.load()[0] == server_id
            assert store._db.execute("SELECT count(*) FROM later").fetchone() == (0,)


@pytest.mark.parametrize("filed_after", [30, 3000])
async def test_a_finished_match_has_a_paged_record_with_all_hands_shown(
    site, monkeypatch, filed_after
):
    monkeypatch.setattr("uno_server.storage.journal._FEWEST_MOVES", filed_after)
    [ada] = await site.match("Ada", bots=2, spectate=True, clock={"break_ms": 0})
    await wait(10)
    assert (await ada.do("list_matches"))["matches"] == []
    assert await ada.refused("get_match", match=1) == "no_such_match"
    await wait(10_000)
    [match] = (await ada.do("list_matches"))["matches"]
    assert (match["scores"], match["winners"]) == (ada.view["scores"], ada.view["winners"])
    pages = (await ada.do("get_match", match=1))["pages"]
    paged = [(await ada.do("get_match", match=1, page=page))["updates"] for page in range(pages)]
    assert all(0 < len(updates) <= 100 for updates in paged)
    record = [update for updates in paged for update in updates]
    assert pages > 1 and [u["view"]["counts"] for u in record] == [
        u["view"]["counts"] for u in ada.all("update")
    ]
    assert all(list(map(len, u["view"]["open_hands"])) == u["view"]["counts"] for u in record)
    assert await ada.refused("get_match", match=1, page=pages) == "no_such_match"
    assert site.server.store._db.execute("SELECT count(*) FROM runs").fetchone() == (0,)


async def test_the_leaderboard_goes_by_name_and_counts_only_people_in_whole_matches(site):
    last_cards = {"top": "red-5", "hands": ["red-1", "blue-1", "blue-2"], "rules": {"target": 0}}
    for names in (("Ada", "Bo'; --"), ("ADA", "Cy"), ("Cy", "Di")):
        people = await site.match(*names, bots=1, **last_cards)
        await (people[0].do("end_match") if "Di" in names else people[0].move("play", card="red-1"))
        for person in people:
            await person.do("leave_table")
            await person.drop()
    eve = await site.player("Eve")
    standings = [tuple(line.values()) for line in (await eve.do("get_leaderboard"))["standings"]]
    assert standings == [("ADA", 2, 2), ("Bo'; --", 0, 1), ("Cy", 0, 1)]
    assert [match["id"] for match in (await eve.do("list_matches", before=3))["matches"]] == [2, 1]


@pytest.mark.parametrize("folder", sorted(RELEASED.iterdir()), ids=lambda folder: folder.name)
async def test_a_database_from_each_release_opens_whole(autojump_clock, tmp_path, folder):
    shutil.copy(folder / database.FILE_NAME, tmp_path)
    told = json.loads((folder / "told.json").read_text())
    async with running(tmp_path) as site:
        people = [await site.player("?", token=person["token"]) for person in told["people"]]
        for client, person in zip(people, told["people"], strict=True):
            assert holds(client.view, person["view"])
            assert holds(client.table["rules"], person["rules"])
        for request, reply in told["history"]:
            assert holds(await people[0].do(**request), reply)
        with trio.fail_after(100_000):
            while any(client.table["status"] == "playing" for client in people):
                await wait(100)
        assert all(client.view["winners"] for client in people)


async def test_a_slow_disk_holds_the_bots_back_and_drops_nobody(site):
    [ada] = await site.table("Ada", bots=2, spectate=True, rules={"target": 10_000}, clock=FLAT_OUT)
    site.server.store.delay = lambda: 1
    await ada.ask("start")
    await wait(3.5)
    assert not ada.link.closed and 100 < len(ada.all("update")) < 3000


async def test_a_client_held_back_by_a_slow_disk_is_read_again_while_pushes_keep_coming(
    site, monkeypatch
):
    monkeypatch.setattr("uno_server.config.limits.UNSAVED_BYTES", 1500)
    ada, bo = await site.table("Ada", "Bo")
    site.server.store.delay = lambda: 1.5
    for second in range(10):
        await bo.ask("ready", revision=1)
        await site.connect().ask("hello", versions=[1], name=f"Guest {second}")
        await bo.ask("chat", text="Still there?")
        if second == 2:
            await ada.write(framed({"type": "list_tables"}) * 5 + framed({"type": "add_bot"}))
        await wait(1)
    assert len(ada.table["seats"]) == 3


async def test_lobby_pages_do_not_pile_up_behind_a_slow_disk(site):
    [ada] = await site.table("Ada")
    watcher = await site.player("Bo")
    await watcher.do("list_tables", watch=True)
    site.server.store.delay = lambda: 20
    for second in range(15):
        await ada.ask("configure", rules={"target": 100 + second})
        await wait(1)
    await wait(60)
    assert len(watcher.all("tables")) <= 4
    assert watcher.last("tables")["tables"][0]["rules"]["target"] == 114


@pytest.mark.parametrize(
    "broken", ["threading.Thread.start", "uno_server.storage.journal.Journal.append"]
)
async def test_play_goes_on_whatever_goes_wrong_in_a_commit(
    autojump_clock, tmp_path, monkeypatch, broken
):
    def refuse(*_):
        raise RuntimeError("can't start new thread")

    async with running(tmp_path) as site:
        ada, bo = await site.match("Ada", "Bo", **POSITION)
        monkeypatch.setattr("uno_server.storage.checkpoints._LOG_BYTES", 0)
        monkeypatch.setattr(broken, refuse)
        await ada.move("play", card="red-1")
        await bo.move("draw")
        assert bool(bo.all("notice")) == broken.endswith("append")


async def test_a_match_can_be_taken_up_however_long_the_server_was_stopped(
    autojump_clock, tmp_path
):
    async with running(tmp_path) as site:
        ada, _ = await site.match("Ada", "Bo", **POSITION)
    await wait(365 * 24 * 3600)
    async with running(tmp_path) as site:
        await wait(60)
        await (await site.player("Ada", token=ada.token)).move("play", card="red-1")


@pytest.mark.parametrize(("seconds", "rows_on_the_loop"), [(0.001, 10), (0.03, 4), (0.5, 1)])
async def test_a_disk_that_proves_slow_is_written_from_a_thread(
    tmp_path, monkeypatch, seconds, rows_on_the_loop
):
    on_the_loop = []

    def slowly(journal, batch):
        on_the_loop.append(threading.current_thread() is threading.main_thread())

    clock = SimpleNamespace(monotonic=lambda: seconds * len(on_the_loop))
    monkeypatch.setattr("uno_server.storage.store.time", clock)
    monkeypatch.setattr(Journal, "append", slowly)
    monkeypatch.setattr(Journal, "file", slowly)
    with closing(Store.open(tmp_path)) as store:
        for batch in (Batch(last_table=1), *[Batch(tables={1: b"state"})] * 10):
            await store.write(batch)
    assert on_the_loop == [False] + [row < rows_on_the_loop for row in range(10)]


async def test_the_journal_stays_short_however_long_a_table_idles(site, monkeypatch):
    monkeypatch.setattr("uno_server.storage.journal._FEWEST_MOVES", 50)
    await site.match("Ada", "Bo", clock={"turn_ms": 0})
    [cy] = await site.match("Cy", bots=2, spectate=True, rules={"target": 10_000})
    await wait(1000)
    [(rows,)] = site.server.store._db.execute("SELECT count(*) FROM journal")
    assert len(cy.all("update")) > 500 and rows <= 52


async def test_the_write_ahead_log_does_not_grow_for_ever(autojump_clock, tmp_path, monkeypatch):
    monkeypatch.setattr("uno_server.storage.checkpoints._LOG_BYTES", 200_000)
    async with running(tmp_path) as site:
        [ada] = await site.match("Ada", bots=2, spectate=True, rules={"target": 10_000})
        for _ in range(50):
            await wait(20)
            site.server.store._journal.checkpoints.wait()
        assert len(ada.all("update")) > 500
        assert (tmp_path / f"{database.FILE_NAME}-wal").stat().st_size < 1_000_000

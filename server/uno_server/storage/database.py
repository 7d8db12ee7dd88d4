"""The SQLite file: its format and migrations, and opening it without ever harming it."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

FILE_NAME = "uno.sqlite3"
LOCK_SECONDS = 2  # of waiting for another program that has the file
_APPLICATION_ID = 0x554E4F21  # "UNO!"
_CHECKED_WHOLE = 64 * 1024 * 1024  # past this, checking the history would slow every start

# Entry N takes a database from format N to N + 1. Released entries never change.
MIGRATIONS = [
    f"""
    PRAGMA application_id = {_APPLICATION_ID};
    CREATE TABLE server (id TEXT NOT NULL, last_table INTEGER NOT NULL);
    INSERT INTO server VALUES (new_server_id(), 0);
    CREATE TABLE players (
        name TEXT PRIMARY KEY, token_hash BLOB NOT NULL, seen REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY, as_of INTEGER NOT NULL, snapshot BLOB NOT NULL, newest_step BLOB
    );  -- as_of is the last row of the journal that has been filed for it
    CREATE TABLE journal (id INTEGER PRIMARY KEY, batch BLOB NOT NULL);
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY, table_id INTEGER NOT NULL, length INTEGER NOT NULL,
        steps BLOB NOT NULL
    );  -- of live matches' steps, compressed
    CREATE INDEX runs_by_table ON runs (table_id);
    CREATE TABLE matches (id INTEGER PRIMARY KEY, info BLOB NOT NULL, pages INTEGER NOT NULL);
    CREATE TABLE pages (
        match_id INTEGER NOT NULL, page INTEGER NOT NULL, runs BLOB NOT NULL,
        PRIMARY KEY (match_id, page)
    );
    CREATE TABLE standings (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, wins INTEGER NOT NULL, matches INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX best_first ON standings (wins DESC, matches);
    """,
]


class StoreError(Exception):
    """The store must not be used. The message says what to do."""


def damaged(path: Path | None, cause: object) -> StoreError:
    return StoreError(
        f"The database {path} is damaged ({cause}), and was left as it is. Restore a backup, "
        "move it and its -wal and -shm files away to start afresh, or use another --data-dir."
    )


def in_memory() -> sqlite3.Connection:
    db = _connect(":memory:")
    _migrate(db)
    return db


def open_file(path: Path) -> sqlite3.Connection:
    """Raises StoreError, or OSError or sqlite3.OperationalError if the disk can't be written."""
    if path.exists():
        with closing(_read_only(path)) as reader:
            _inspect(reader, path)
    path.touch(mode=0o600)  # it holds hands, and the seeds of live matches
    db = _connect(str(path))
    try:
        db.execute("PRAGMA journal_mode = WAL")
        # A commit then survives the process, but reaches the disk itself only at a checkpoint.
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA secure_delete = FAST")  # some builds write every freed page again
        db.execute("PRAGMA wal_autocheckpoint = 0")  # see checkpoints.py
        db.execute(f"PRAGMA journal_size_limit = {16 * 1024 * 1024}")
        _migrate(db)
    except sqlite3.Error:
        db.close()
        raise
    return db


def copy_to_memory(path: Path) -> sqlite3.Connection:
    """For a disk that can't be written: whatever it holds, in a database that can."""
    db = _connect(":memory:")
    try:
        exists = path.is_file()
    except OSError as error:
        raise _unreadable(path, error.strerror) from None
    if exists:
        with closing(_read_only(path)) as reader:
            _inspect(reader, path)
            reader.backup(db)
    _migrate(db)
    return db


def _connect(name: str, *, uri: bool = False) -> sqlite3.Connection:
    return sqlite3.connect(
        name, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=uri
    )


def _read_only(path: Path) -> sqlite3.Connection:
    # Without a log to replay, `immutable` reads the file without making any beside it.
    has_log = Path(f"{path}-wal").exists()
    try:
        return _connect(
            f"{path.absolute().as_uri()}?{'mode=ro' if has_log else 'immutable=1'}", uri=True
        )
    except sqlite3.OperationalError as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, cause: object) -> StoreError:
    return StoreError(
        f"The database {path} can't be read ({cause}). Check its permissions and the disk's free "
        "space, or use another --data-dir."
    )


def _inspect(db: sqlite3.Connection, path: Path) -> None:
    try:
        [(owner,)] = db.execute("PRAGMA application_id")
        [(version,)] = db.execute("PRAGMA user_version")
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone() and not (owner or version):
            if path.stat().st_size == 1:  # SQLite takes a file of one byte for an empty one
                raise damaged(path, "it is not a database")
            return
        if owner != _APPLICATION_ID:
            raise damaged(path, "it is not one of uno-server's")
        if version > len(MIGRATIONS):
            raise StoreError(
                f"The database {path} is from a newer uno-server (format {version}; this one reads "
                f"up to {len(MIGRATIONS)}), and was left as it is. Upgrade, or use another "
                "--data-dir."
            )
        if path.stat().st_size <= _CHECKED_WHOLE:
            [(verdict,)] = db.execute("PRAGMA quick_check(1)")
            if verdict != "ok":
                raise damaged(path, verdict.splitlines()[-1])
    except sqlite3.OperationalError as error:
        raise _unreadable(path, error) from None
    except sqlite3.DatabaseError as error:
        raise damaged(path, error) from None


def _migrate(db: sqlite3.Connection) -> None:
    db.create_function("new_server_id", 0, lambda: secrets.token_hex(16))
    [(version,)] = db.execute("PRAGMA user_version")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")

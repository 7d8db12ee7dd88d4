"""The SQL tables of today's format, and bringing a database to it."""

import secrets
import sqlite3

from . import format_1
from .batch import Batch
from .database import APPLICATION_ID, FORMAT, transaction
from .documents import ServerState
from .journal import file_batch

# Every `document` has a checksum. The columns beside it are only for finding and sorting.
_TABLES = """
    CREATE TABLE server (id INTEGER PRIMARY KEY CHECK (id = 1), document BLOB NOT NULL);
    CREATE TABLE players (id TEXT PRIMARY KEY, document BLOB NOT NULL);
    CREATE TABLE tables (id INTEGER PRIMARY KEY, document BLOB NOT NULL);
    CREATE TABLE journal (id INTEGER PRIMARY KEY, document BLOB NOT NULL);
    CREATE TABLE updates (
        record INTEGER NOT NULL, number INTEGER NOT NULL, document BLOB NOT NULL,
        PRIMARY KEY (record, number)
    );
    CREATE TABLE pages (
        record INTEGER NOT NULL, number INTEGER NOT NULL, document BLOB NOT NULL,
        PRIMARY KEY (record, number)
    );
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT, record INTEGER, expendable_bytes INTEGER,
        document BLOB NOT NULL
    );
    CREATE INDEX expendable ON matches (id, expendable_bytes) WHERE expendable_bytes IS NOT NULL;
    CREATE TABLE standings (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL, program INTEGER NOT NULL, wins INTEGER NOT NULL,
        matches INTEGER NOT NULL, rating INTEGER NOT NULL, document BLOB NOT NULL
    );
    CREATE INDEX standings_by_key ON standings (key);
    CREATE INDEX most_wins ON standings (program, wins DESC, matches);
    CREATE INDEX best_rated ON standings (program, rating DESC);
    CREATE TABLE results (ended INTEGER NOT NULL, standing INTEGER NOT NULL, won INTEGER NOT NULL);
    CREATE INDEX results_by_time ON results (ended);
    CREATE TABLE damaged (what TEXT NOT NULL, found INTEGER NOT NULL, document BLOB)
"""


def upgrade(db: sqlite3.Connection) -> None:
    """In one transaction, so that a kill halfway leaves the database as it was."""
    [(version,)] = db.execute("PRAGMA user_version")
    if version == FORMAT:
        return
    with transaction(db):
        if version == 1:
            format_1.make_way(db)
        for statement in _TABLES.split(";"):
            db.execute(statement)
        if version == 1:
            format_1.migrate(db)
        else:
            file_batch(db, Batch(ServerState(secrets.token_hex(16))))
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT}")

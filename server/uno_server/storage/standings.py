"""The leaderboard: wins and matches, by name."""

import sqlite3

from uno_protocol.base.text import name_key
from uno_protocol.game.tables import MatchInfo, Standing

from .checksums import DAMAGE, decode, encode, set_aside


def count(db: sqlite3.Connection, match: MatchInfo) -> None:
    for seat, name in enumerate(match.names):
        if match.winners and not match.bots[seat]:
            id_, old = _find(db, name)
            put(db, Standing(name, old.wins + (seat in match.winners), old.matches + 1), id_)


def put(db: sqlite3.Connection, standing: Standing, id_: int | None = None) -> None:
    row = id_, name_key(standing.name), standing.wins, standing.matches, encode(standing)
    db.execute("REPLACE INTO standings VALUES (?, ?, ?, ?, ?)", row)


def _find(db: sqlite3.Connection, name: str) -> tuple[int | None, Standing]:
    """Names that were told apart when they were stored may count as the same today. Each keeps
    its own line, and a new spelling goes to the plainest."""
    alike = _read(db, "WHERE key = ?", name_key(name))
    alike.sort(key=lambda line: (line[1].name != name, len(line[1].name)))
    return alike[0] if alike else (None, Standing(name, 0, 0))


def best(db: sqlite3.Connection, most: int) -> list[Standing]:
    return [standing for _, standing in _read(db, "ORDER BY wins DESC, matches, key LIMIT ?", most)]


def _read(db: sqlite3.Connection, which: str, value: object) -> list[tuple[int, Standing]]:
    lines = []
    query = f"SELECT id, CAST(document AS BLOB) FROM standings {which}"
    for id_, stored in db.execute(query, (value,)).fetchall():
        try:
            lines.append((id_, decode(stored, Standing)))
        except DAMAGE as error:
            set_aside(db, f"Line {id_} of the leaderboard", stored, error)
            db.execute("DELETE FROM standings WHERE id = ?", (id_,))
    return lines

"""The server's benchmarks. Each yields lines of figures, beside their baselines."""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles

from tests.bench.load import Load, Player, started
from uno_server.database import FILE_NAME


def medians(runs):
    return [median(column) for column in zip(*runs, strict=True)]


def flat_out(kind):
    with started(kind) as target, closing(Load(target, 50)) as load:
        load.run(1)
        counts = load.run(moves=60_000 if kind == "server" else 100_000)
    return counts.moves / counts.cpu, counts.received / counts.moves


def throughput(runs):
    """50 tables of four, flat out, for long enough to finish and archive their matches."""
    pairs = [(*flat_out("relay"), *flat_out("server")) for _ in range(runs)]
    relay, _, server, size = medians(pairs)
    shares = sorted(pair[2] / pair[0] for pair in pairs)
    yield f"moves per CPU-second: {server:.0f}, relay {relay:.0f}"
    yield f"share of the limit: {median(shares):.2f} (from {shares[0]:.2f} to {shares[-1]:.2f})"
    yield f"bytes a move, for four seats: {size:.0f}"


def paced(kind, players):
    with started(kind) as target:
        empty = target.memory()
        with closing(Load(target, players // 4, pace=3)) as load:
            load.run(7)
            counts = load.run(12)
            memory = (target.memory() - empty) / players / 1000
            lobby = (0, 0) if target.is_relay else lobby_costs(target)
    delays = quantiles(counts.latencies, n=100)
    offered = players / 4 / 3 * counts.seconds
    cpu = counts.cpu / counts.moves
    return counts.moves / offered, delays[49] * 1e3, delays[98] * 1e3, cpu * 1e6, memory, *lobby


def lobby_costs(target):
    """Milliseconds to list the tables, and to open and close one while someone watches."""
    watcher, visitor = Player(target), Player(target)
    for name, player in (("Watcher", watcher), ("Visitor", visitor)):
        player.ask(type="hello", versions=[1], name=name)
    watcher.ask(type="list_tables", watch=True)

    def timed(*types):
        began = time.perf_counter()
        for type_ in types:
            visitor.ask(type=type_)
        return (time.perf_counter() - began) * 1e3

    listing = median(timed("list_tables") for _ in range(40))
    return listing, median(timed("create_table", "leave_table") for _ in range(40))


def crowd(runs):
    """Tables of four, with a move every three seconds at each."""
    for players in (1000, 10_000):
        both = [(paced("relay", players), paced("server", players)) for _ in range(runs)]
        relay, server = (medians(each) for each in zip(*both, strict=True))
        yield f"{players} players: {server[0]:.1%} of the moves offered were made"
        for label, column in (
            ("median ms", 1),
            ("99th percentile ms", 2),
            ("CPU µs a move", 3),
            ("KB a player", 4),
        ):
            ours, limit = server[column], relay[column]
            yield f"  {label}: {ours:.2f}, relay {limit:.2f} ({ours / limit:.1f} times)"
        yield f"  ms to list the lobby: {server[5]:.2f}; to open and close a table: {server[6]:.2f}"


def soak(runs):
    """The 300,000 moves that 1,000 players make in an hour, flat out at 50 tables. One run."""
    with started("server") as target, closing(Load(target, 50)) as load:
        load.run(moves=80_000)
        before = target.memory()
        counts = load.run(moves=300_000)
        yield f"{counts.moves} moves, {counts.matches} matches"
        yield f"MB after warming up: {before / 1e6:.1f}; at the end: {target.memory() / 1e6:.1f}"


def restart(runs):
    """From starting the process until it listens, with copies of real matches as its history."""
    with tempfile.TemporaryDirectory() as folder:
        with started("server", folder) as target, closing(Load(target, 5)) as load:
            load.run(moves=15_000)
        for matches in (1000, 10_000):
            with closing(sqlite3.connect(Path(folder, FILE_NAME))) as db, db:
                while (have := db.execute("SELECT max(id) FROM matches").fetchone()[0]) < matches:
                    more = have, min(have, matches - have)
                    db.execute(
                        "INSERT INTO matches SELECT id + ?, info, pages FROM matches WHERE id <= ?",
                        more,
                    )
                    db.execute(
                        "INSERT INTO pages SELECT match_id + ?, page, runs FROM pages "
                        "WHERE match_id <= ?",
                        more,
                    )
            times = []
            for _ in range(runs):
                began = time.perf_counter()
                with started("server", folder):
                    times.append(time.perf_counter() - began)
            size = Path(folder, FILE_NAME).stat().st_size / 1e6
            yield f"{matches} matches, {size:.0f} MB: {median(times):.2f} s"

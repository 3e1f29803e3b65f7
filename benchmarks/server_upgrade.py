"""Seconds from the command to a running server, on a database of schema 4 with many games."""

import argparse
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from live_server import LiveServer

SAMPLE = Path(__file__).parents[1] / "tests/samples/tables-version-4.sql"
STEPS = 70
"""In each game's review."""


def fill(path: Path, games: int) -> None:
    """With copies of the sample's finished solo games, each of them reviewed."""
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(SAMPLE.read_text("utf-8"))
        reviewer, decision = database.execute("SELECT reviewer, decision FROM decisions").fetchone()
        won = database.execute("SELECT * FROM tables WHERE record LIKE '%Result: won%'").fetchall()
        for number, (_, *row) in zip(range(games), cycle(won)):
            id = f"copy{number}"
            database.execute(f"INSERT INTO tables VALUES (?{', ?' * len(row)})", (id, *row))
            database.execute("INSERT INTO keepers VALUES (?, ?)", (f"player {number // 50}", id))
            steps = [(id, step, reviewer, decision) for step in range(STEPS)]
            database.executemany("INSERT INTO decisions VALUES (?, ?, ?, ?)", steps)


def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upgrade.sqlite")
        fill(path, games)
        megabytes, start = path.stat().st_size / 1e6, time.perf_counter()
        with LiveServer(path) as server:
            print(f"{games:,} games in {megabytes:.0f} MB: {time.perf_counter() - start:.1f} s")
            print(server.errors, end="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    main(parser.parse_args().games)

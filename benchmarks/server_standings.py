"""How soon the standings and a player's page answer, with 100,000 rated results stored."""

import argparse
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import median

import httpx

from splendor.rules.variant import Rules
from splendor.server.host.admin import administer
from splendor.server.infra.upgrades import open_database
from splendor.server.players.identity import Visitor
from splendor.server.players.ledger import entries_for
from splendor.server.players.results import Result

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from live_server import LiveServer

RESULTS, TRIES = 100_000, 30


def _result(table: str, seat: int, visitor: Visitor) -> Result:
    won = seat == 0
    return Result(
        table, seat, visitor, 2, Rules(), "shuffle", False, None, won, 15, 56, place=1 + seat
    )


def store_results(path: Path, players: int) -> None:
    """A few play much, as in any club: the nth is in about 1/n as many games as the first."""
    open_database(path).close()
    rng, weights = Random(0), [*accumulate(1 / number for number in range(1, players + 1))]
    visitors = [rng.randbytes(32).hex() for _ in range(players)]
    with closing(sqlite3.connect(path)) as database, database:
        for number, visitor in enumerate(visitors):
            name = f"player {number}"
            database.execute(
                "INSERT INTO players VALUES (?, ?, ?, ?)", (visitor, number, name, name)
            )
        for game in range(RESULTS // 2):
            table, pair = rng.randbytes(6).hex(), visitors[:1] * 2
            while pair[0] == pair[1]:
                pair = rng.choices(visitors, cum_weights=weights, k=2)
            results = [_result(table, seat, Visitor(one)) for seat, one in enumerate(pair)]
            for statement in entries_for(results, ended=game):
                database.execute(*statement)


def main(players: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        store_results(path := Path(folder, "club.sqlite"), players)
        started = time.perf_counter()
        administer(path, "ratings")
        print(f"rebuilding all ratings: {time.perf_counter() - started:.1f} s")
        with LiveServer(path) as server, httpx.Client(trust_env=False) as http:
            for route in ("standings", "players/0", "players/99"):
                times = []
                for _ in range(TRIES):
                    started = time.perf_counter()
                    answer = http.get(f"{server.url}/api/{route}").raise_for_status()
                    times.append(1000 * (time.perf_counter() - started))
                size = answer.json().get("games") or len(answer.json()["players"])
                print(f"{route} ({size:,}): median {median(times):.0f} ms, most {max(times):.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1_000)
    main(**vars(parser.parse_args()))

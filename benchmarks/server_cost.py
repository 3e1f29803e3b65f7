"""Measures single costs of the server. Name the parts to run, or none for all. It needs Linux."""

import argparse
import asyncio
import os
import sqlite3
import statistics
import time
from contextlib import AsyncExitStack, closing
from itertools import accumulate, cycle
from pathlib import Path
from random import Random
from unittest.mock import patch

from server_client import FRIEND, ME, Player, endless_game, new_database, serving, spread

from splendor import dumps
from splendor.rules.variant import Rules
from splendor.server.host.admin import administer
from splendor.server.infra.database_file import open_database
from splendor.server.players.identity import Visitor
from splendor.server.players.ledger import entries_for
from splendor.server.players.results import Result

IDLE_SOCKETS = 1_000
RESULTS, PLAYERS = 100_000, 1_000
OLD_GAMES, REVIEWED_STEPS = 20_000, 70
SAMPLE = Path(__file__).parents[1] / "tests/samples/tables-version-4.sql"


async def late() -> None:
    """Compares a move at turn 9 with one at turn 900, over ten moves at each of twenty tables."""
    moves = [str(move) for move in endless_game(920).history]
    times: dict[int, list[float]] = {9: [], 900: []}
    cpu, sizes = dict.fromkeys(times, 0.0), dict.fromkeys(times, 0)
    with serving() as server:
        for number, turn in enumerate([*times] * 20):
            game, player = endless_game(turn), Player(server.port, number)
            async with AsyncExitStack() as stack:
                await player.connect(stack)
                table = await player.fetch("/records", dumps(game).encode())
                await player.watch(table["id"], stack)
                await player.pushed(0)
                cpu[turn] -= server.cpu_seconds
                sizes[turn] -= player.bytes_heard
                for move in moves[game.step_count :][:10]:
                    start = time.perf_counter()
                    table = await player.move(table, move)
                    times[turn].append(time.perf_counter() - start)
                cpu[turn] += server.cpu_seconds
                sizes[turn] += player.bytes_heard
    for turn, each in times.items():
        wait, work = 1000 * statistics.median(each), 1000 * cpu[turn] / len(each)
        print(f"turn {turn}: {wait:.2f} ms, {work:.2f} ms of CPU, {sizes[turn] // len(each)} bytes")


async def idle(seconds: float = 20) -> None:
    """Measures the CPU time that pings use, and the memory of tables that have just begun."""
    with serving() as server:
        async with AsyncExitStack() as stack:
            for number in range(IDLE_SOCKETS // 2):
                players = [Player(server.port, number) for _ in range(2)]
                await players[0].connect(stack)
                table = await players[0].fetch("/tables", {"seats": [ME, FRIEND]})
                for player in players:
                    await player.watch(table["id"], stack)
            await asyncio.sleep(2)
            cpu = server.cpu_seconds
            await asyncio.sleep(seconds)
            share = (server.cpu_seconds - cpu) / seconds
            memory = server.peak_megabytes
    print(f"{IDLE_SOCKETS:,} idle sockets: {share:.1%} of a core, {memory:.0f} MB")


async def crowd() -> None:
    """Compares the bytes that are sent when 19 spectators join a table one by one, and 190."""
    few, many = await _bytes_sent_to_crowd(19), await _bytes_sent_to_crowd(190)
    print(f"19 watchers: {few:,} bytes; 190: {many:,}, {many / few:.1f} times as many")


async def _bytes_sent_to_crowd(size: int) -> int:
    with serving() as server:
        async with AsyncExitStack() as stack:
            everyone = [Player(server.port, number) for number in range(size + 1)]
            await everyone[0].connect(stack)
            table = await everyone[0].fetch("/records", dumps(endless_game(20)).encode())
            for person in everyone:
                await person.watch(table["id"], stack)
                await person.pushed(0)
            await asyncio.sleep(2)
    return sum(person.bytes_heard for person in everyone)


async def start() -> None:
    """Times the start of a server on its first run, while the engine compiles behind it."""
    times = []
    for _ in range(9):
        with new_database() as path, patch.dict(os.environ, SPLENDOR_CACHE=str(path.parent)):
            began = time.perf_counter()
            with serving(path, warm=True) as server:
                async with AsyncExitStack() as stack:
                    await (player := Player(server.port)).connect(stack)
                    await player.fetch("/about")
                times.append(time.perf_counter() - began)
    print(f"from the command to the first answer: {spread(times)}")


async def upgrade() -> None:
    """Times the start of a server on a large database of schema 4."""
    with new_database() as path:
        _store_old_games(path, OLD_GAMES)
        megabytes, began = path.stat().st_size / 1e6, time.perf_counter()
        with serving(path):
            seconds = time.perf_counter() - began
    print(f"upgrading {OLD_GAMES:,} games in {megabytes:.0f} MB: {seconds:.1f} s")


def _store_old_games(path: Path, games: int) -> None:
    """Fills a database with copies of the sample's finished solo games, each with a review."""
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(SAMPLE.read_text("utf-8"))
        reviewer, decision = database.execute("SELECT reviewer, decision FROM decisions").fetchone()
        won = database.execute("SELECT * FROM tables WHERE record LIKE '%Result: won%'").fetchall()
        for number, (_, *row) in zip(range(games), cycle(won)):
            id = f"copy{number}"
            database.execute(f"INSERT INTO tables VALUES (?{', ?' * len(row)})", (id, *row))
            database.execute("INSERT INTO keepers VALUES (?, ?)", (f"player {number // 50}", id))
            steps = [(id, step, reviewer, decision) for step in range(REVIEWED_STEPS)]
            database.executemany("INSERT INTO decisions VALUES (?, ?, ?, ?)", steps)


async def standings() -> None:
    """Times the standings and two players' pages, in a club with many rated results."""
    with new_database() as path:
        _store_results(path, PLAYERS)
        began = time.perf_counter()
        await asyncio.to_thread(administer, path, "ratings")
        print(f"rebuilding all ratings: {time.perf_counter() - began:.1f} s")
        with serving(path) as server:
            async with AsyncExitStack() as stack:
                await (player := Player(server.port)).connect(stack)
                for route in ("/standings", "/players/0", "/players/99"):
                    times = []
                    for _ in range(30):
                        began = time.perf_counter()
                        answer = await player.fetch(route)
                        times.append(time.perf_counter() - began)
                    size = answer.get("games") or len(answer["players"])
                    print(f"{route} ({size:,}): {spread(times)}")


def _result(table: str, seat: int, visitor: Visitor) -> Result:
    won = seat == 0
    return Result(
        table, seat, visitor, 2, Rules(), "shuffle", False, None, won, 15, 56, place=1 + seat
    )


def _store_results(path: Path, players: int) -> None:
    """As in any club, a few play a lot: the nth player has about 1/n of the first one's games."""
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


PARTS = {part.__name__: part for part in (late, idle, crowd, start, upgrade, standings)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    for name in parser.parse_args().parts:
        asyncio.run(PARTS[name]())

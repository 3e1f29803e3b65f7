"""Plays at live tables while crowds burden a server that stores many games.

It fails if an answer is a server error, if the server prints a traceback or leaves a bad
connection open, or if a confirmed move is missing after the server is killed at the end.
"""

import argparse
import asyncio
import datetime
import json
import random
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, closing
from itertools import cycle
from pathlib import Path
from typing import Any

from server_client import ME, LiveServer, Player, endless_game, new_database, serving, spread
from server_load import PACE, Load

import splendor
from splendor.bots import make_bot

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from bad_clients import BAD_CLIENTS

LIVE_TABLES, BOT_TABLES = 40, 6
KEPT = 4_900
"""One player owns this many of the stored games. The limit is 5,000."""
NOT_NOW = (429, 503)
_COPY_TABLE = """INSERT INTO tables (id, updated, bot_to_move, summary)
    SELECT ?, ?, bot_to_move, summary FROM tables WHERE id = ?"""
_COPY_EVENTS = """
    INSERT INTO events SELECT ?, number, version, time, event FROM events WHERE table_id = ?
"""


def finished_game(seed: int) -> str:
    players, bot = (1, 2, 1, 4)[seed % 4], make_bot("novice", seed=seed)
    game = splendor.Game(players, seed=seed) if players > 1 else splendor.Game.solo(seed=seed)
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
    return splendor.dumps(game)


def multiply(path: Path, games: int) -> list[str]:
    """Copies the stored games until there are so many. The first copies keep their player."""
    with closing(sqlite3.connect(path)) as database, database:
        originals = database.execute("SELECT table_id, visitor FROM visitor_tables").fetchall()
        for number, (original, visitor) in zip(range(len(originals), games), cycle(originals)):
            id = f"{random.getrandbits(48):012x}"
            database.execute(_COPY_TABLE, (id, number, original))
            database.execute(_COPY_EVENTS, (id, original))
            owner = visitor if number < KEPT else f"player {number // 50}"
            database.execute("INSERT INTO visitor_tables VALUES (?, ?)", (owner, id))
        return [id for (id,) in database.execute("SELECT id FROM tables ORDER BY id")]


class Crowds:
    """Each public method is what one member of a crowd does, again and again."""

    def __init__(self, stored: list[str], records: list[str], owner: Player) -> None:
        self._stored, self._records, self._owner = cycle(stored), records, owner
        self._longest = splendor.dumps(endless_game(999))
        self.answers: Counter[int | str] = Counter()

    async def open_old_game(self, player: Player) -> None:
        id = next(self._stored)
        for part in ("", "/record"):
            await self._ask(player, f"/tables/{id}{part}")

    async def list_games(self, player: Player) -> None:
        player.headers["Authorization"] = self._owner.headers["Authorization"]
        for path in lists():
            await self._ask(player, path)
        await asyncio.sleep(1)

    async def open_longest_game(self, player: Player) -> None:
        await self._ask(player, "/records", self._longest.encode())
        await self._ask(player, "/analysis/record", self._longest.encode())

    async def review(self, player: Player) -> None:
        id, known, part = next(self._stored), 0, None
        await self._ask(player, f"/tables/{id}/replay?movers=true")
        while not (part and part["seats"]):
            part = json.loads(await self._ask(player, f"/tables/{id}/review", {"known": known}))
            known += len(part["decisions"])

    async def analyse(self, player: Player) -> None:
        body = {"record": random.choice(self._records), "at": random.randrange(30)}
        best: Any = {"simulations": 0, "final": False}
        while not best["final"]:
            deeper = body | {"beyond": best["simulations"]}
            best = json.loads(await self._ask(player, "/analysis/best", deeper))

    async def use_solver(self, player: Player) -> None:
        body = {"seats": [ME], "solo": random.choice(["hard", "insane"]), "winnable": True}
        at = f"/tables/{json.loads(await self._ask(player, '/tables', body))['id']}"
        await self._ask(player, f"{at}/hint", {"version": 0})
        await self._ask(player, f"{at}/resign", {"seat": 0})
        await self._ask(player, f"{at}/solution?rescue=true")

    async def misbehave(self, player: Player) -> None:
        table = json.loads(await self._ask(player, "/tables", {"seats": [ME, ME]}))
        for name in random.sample(list(BAD_CLIENTS), len(BAD_CLIENTS)):
            if not await asyncio.to_thread(BAD_CLIENTS[name], player.port, table["id"]):
                raise RuntimeError(f"a client that sent {name} was not dropped")
            self.answers["dropped"] += 1
            await asyncio.sleep(0.2)

    async def _ask(self, player: Player, path: str, body: object = None) -> bytes:
        """Like the page, this asks again after half a second for as long as the server is busy."""
        while True:
            status, answer = await player.ask(path, body)
            self.answers[status] += 1
            if status < 300:
                return answer
            if status not in NOT_NOW:
                raise RuntimeError(f"{path} got {status}: {answer.decode()}")
            await asyncio.sleep(0.5)


Activity = Callable[[Player], Coroutine[Any, Any, None]]


def lists() -> list[str]:
    return ["/tables", "/results", f"/daily?day={datetime.date.today()}"]


async def time_reading(owner: Player, stored: list[str]) -> None:
    paths = {path.partition("?")[0]: [path] * 9 for path in lists()}
    for part in ("", "/record", "/replay"):
        paths[f"an old game{part}"] = [f"/tables/{id}{part}" for id in random.sample(stored, 19)]
    async with AsyncExitStack() as stack:
        await owner.connect(stack)
        for name, tries in paths.items():
            times = []
            for path in tries:
                start = time.perf_counter()
                if (status := (await owner.ask(path))[0]) != 200:
                    raise RuntimeError(f"{path} got {status}")
                times.append(time.perf_counter() - start)
            print(f"  {name}: {spread(times)}")


async def play_beside(crowd: Sequence[Activity], port: int, seconds: float) -> Load:
    load = Load(port, LIVE_TABLES, BOT_TABLES, seconds)

    async def repeat(activity: Activity, player: Player) -> None:
        await load.begun.wait()
        async with AsyncExitStack() as stack:
            await player.connect(stack)
            while True:
                await activity(player)

    async with asyncio.TaskGroup() as group:
        members = [
            group.create_task(repeat(activity, Player(port, number)))
            for number, activity in enumerate(crowd, 1_000)
        ]
        await load.run()
        for member in members:
            member.cancel()
    return load


async def stress(server: LiveServer, path: Path, games: int, seconds: float) -> None:
    owner, records = Player(server.port), [finished_game(seed) for seed in range(20)]
    async with AsyncExitStack() as stack:
        await owner.connect(stack)
        for record in records:
            await owner.fetch("/records", record.encode())
    server.stop()
    stored = multiply(path, games)
    start = time.perf_counter()
    server.start()
    async with AsyncExitStack() as stack:
        await owner.connect(stack)
        await owner.fetch("/about")
    print(
        f"{games:,} games in {path.stat().st_size / 1e6:.0f} MB, {min(games, KEPT):,} of one player"
    )
    print(f"  start: {time.perf_counter() - start:.2f} s, {server.peak_megabytes:.0f} MB")
    await time_reading(owner, stored)
    await owner.wait_for_engine()

    crowds = Crowds(stored, records, owner)
    steps: dict[str, int] = {}
    members: dict[str, Sequence[Activity]] = {
        "nobody": [],
        "20 opening old games, 2 listing": [crowds.open_old_game] * 20 + [crowds.list_games] * 2,
        "20 each reviewing, analysing and using the solver": (
            [crowds.review, crowds.analyse, crowds.use_solver] * 20
        ),
        "20 sending games of 999 turns": [crowds.open_longest_game] * 20,
        "3 bad clients": [crowds.misbehave] * 3,
    }
    for name, crowd in members.items():
        load = await play_beside(crowd, server.port, seconds)
        steps |= load.steps
        print(f"{LIVE_TABLES} live tables and {BOT_TABLES} with bots, beside {name}")
        print(f"  moves: {spread(load.confirmed)}")
        print(f"  bots' turns: {spread([t for turns in load.bot_turns.values() for t in turns])}")
        print(f"  answers: {dict(crowds.answers)}; peak memory {server.peak_megabytes:.0f} MB")
        crowds.answers.clear()

    server.kill()
    server.start()
    for number, (id, confirmed) in enumerate(steps.items()):
        async with AsyncExitStack() as stack:
            await (watcher := Player(server.port, number)).connect(stack)
            if len((await watcher.fetch(f"/tables/{id}"))["log"]) < confirmed:
                raise RuntimeError(f"table {id} lost a confirmed move")
    print(f"no failed answer, and none of {sum(steps.values()):,} confirmed moves was lost")


def main(games: int, seconds: float) -> None:
    with new_database() as path, serving(path, pace=PACE) as server:
        asyncio.run(asyncio.wait_for(stress(server, path, games, seconds), 5 * seconds + 200))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--seconds", type=float, default=15, help="for each crowd")
    main(**vars(parser.parse_args()))

"""Measures a server with many live tables: its delay for a move, its CPU time and its memory.

Each table has a clock, two players with a WebSocket each, and a move every 2 s. A move is timed
from when it was due, so a stalled server cannot hide behind a waiting client. At each bot table
one person plays a searching bot, which at half of them is master. CPU and memory need Linux.
"""

import argparse
import asyncio
import gc
import random
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from server_client import (
    FRIEND,
    ME,
    LiveServer,
    Player,
    awaits_another,
    random_move,
    serving,
    spread,
    steps_of,
)

INTERVAL = 2
PACE = 0.8
CLOCK = {"seconds": 600, "increment": 5}
BOTS = ("master", "expert", "master", "skilled", "master", "casual")


class Load:
    def __init__(
        self,
        port: int,
        tables: int,
        bot_tables: int,
        seconds: float,
        http: bool = False,
    ) -> None:
        self._http = http
        self._port, self._tables, self._bot_tables = port, tables, bot_tables
        self._seconds, self._unready = seconds, tables
        self._setting_up = asyncio.Semaphore(8)
        self._start = 0.0
        self.begun = asyncio.Event()
        self.confirmed: list[float] = []
        self.shown: list[float] = []
        self.bot_turns: dict[str, list[float]] = defaultdict(list)
        self.steps: dict[str, int] = {}
        """This holds the number of steps that the server has confirmed at each table."""
        self.finished = 0

    async def run(self) -> None:
        async with asyncio.timeout(self._seconds + 600), asyncio.TaskGroup() as group:
            for number in range(self._tables):
                group.create_task(self._play_friend(number))
            for number, bot in enumerate(islice(cycle(BOTS), self._bot_tables), self._tables):
                group.create_task(self._play_bot(number, bot))

    async def _play_friend(self, number: int) -> None:
        rng, players = random.Random(number), [Player(self._port, number) for _ in range(2)]
        async with AsyncExitStack() as stack:
            async with self._setting_up:
                table = await self._new_game(players, stack)
                for _ in range(rng.randrange(60)):  # The games start at every stage.
                    if table["status"] == "playing":
                        table, _ = await self._exchange(players, table, rng)
            await self._all_ready()
            for player in players if self._http else ():
                await player.connect(stack)  # The first connection may have idled out.
            due = self._start + rng.uniform(0, INTERVAL)
            while due < self._start + self._seconds:
                if table["status"] == "over":
                    self.finished += 1
                    await stack.aclose()
                    table = await self._new_game(players, stack)
                await asyncio.sleep(due - time.perf_counter())
                table, confirmed = await self._exchange(players, table, rng)
                self.confirmed.append(confirmed - due)
                self.shown.append(time.perf_counter() - due)
                due += INTERVAL
            await asyncio.sleep(due - time.perf_counter())  # Stay live while others finish.

    async def _play_bot(self, number: int, bot: str) -> None:
        rng, player, table = random.Random(number), Player(self._port, number), None
        await self.begun.wait()
        async with AsyncExitStack() as stack:
            while time.perf_counter() < self._start + self._seconds:
                if table is None or table["status"] == "over":
                    await stack.aclose()
                    await player.connect(stack)
                    body = {"seats": [ME, {"kind": "bot", "bot": bot}], "clock": CLOCK}
                    table = await player.fetch("/tables", body)
                    await player.watch(table["id"], stack, self._http)
                await asyncio.sleep(rng.uniform(0, INTERVAL))
                table = await self._move(player, table, rng)
                if awaits_another(table):
                    since = time.perf_counter()
                    table = await player.turn_after(table["version"])
                    self.bot_turns[bot].append(time.perf_counter() - since)

    async def _all_ready(self) -> None:
        self._unready -= 1
        if not self._unready:
            gc.disable()  # This process's pauses would be counted against the server.
            self._start = time.perf_counter() + INTERVAL
            self.begun.set()
        await self.begun.wait()

    async def _new_game(self, players: list[Player], stack: AsyncExitStack) -> Any:
        for player in players:
            await player.connect(stack)
        id = (await players[0].fetch("/tables", {"seats": [ME, FRIEND], "clock": CLOCK}))["id"]
        version = (await players[1].fetch(f"/tables/{id}/sit", {"name": "Ben"}))["version"]
        for player in players:
            await player.watch(id, stack, self._http)
        return await players[0].pushed(version)

    async def _exchange(
        self, players: list[Player], table: Any, rng: random.Random
    ) -> tuple[Any, float]:
        """Plays a move, and returns the next player's table and the time of confirmation."""
        seat = table["position"]["view"]["to_move"]
        mine = await self._move(players[seat], table, rng)
        confirmed = time.perf_counter()
        theirs = await players[1 - seat].pushed(mine["version"])
        return theirs if awaits_another(mine) else mine, confirmed

    async def _move(self, player: Player, table: Any, rng: random.Random) -> Any:
        id, after = table["id"], await player.move(table, random_move(table, rng))
        self.steps[id] = steps_of(after)
        if self.steps[id] <= steps_of(table):
            raise RuntimeError(f"table {id} lost a move")
        return after


class Figures(NamedTuple):
    prompt: float
    """This is the share of moves that were confirmed within 100 ms."""
    cpu: float
    """This is all of the server's CPU time during the run, divided by the moves."""
    loop_cpu: float


async def measure(
    checkout: Path | None, tables: int, bot_tables: int, seconds: float, http: bool
) -> Figures:
    with serving(checkout=checkout, pace=PACE) as server:
        if bot_tables:
            await Player(server.port).wait_for_engine()
        load = Load(server.port, tables, bot_tables, seconds, http)
        running = asyncio.create_task(load.run())
        await asyncio.wait(
            [running, asyncio.create_task(load.begun.wait())], return_when=asyncio.FIRST_COMPLETED
        )
        await asyncio.sleep(1.5 * INTERVAL)  # By now the moves come at their steady rate.
        cpu, loop_cpu, moves = server.cpu_seconds, loop_seconds(server), len(load.confirmed)
        await asyncio.sleep(seconds - INTERVAL)
        moves = len(load.confirmed) - moves
        cpu = (server.cpu_seconds - cpu) / moves
        loop_cpu = (loop_seconds(server) - loop_cpu) / moves
        await running
        memory = server.peak_megabytes
    prompt = sum(each <= 0.1 for each in load.confirmed) / len(load.confirmed)
    print(f"{checkout or 'This server'}: {tables} tables, {len(load.confirmed):,} moves")
    print(f"  confirmed: {spread(load.confirmed)}; {prompt:.2%} within 100 ms")
    print(f"  shown to the opponent: {spread(load.shown)}")
    for bot, turns in sorted(load.bot_turns.items()):
        slow = sum(each > 2 for each in turns)
        print(f"  {len(turns)} turns of {bot}: {spread(turns)}; {slow} over 2 s")
    print(f"  CPU for a move: {1000 * cpu:.2f} ms, of which the event loop {1000 * loop_cpu:.2f}")
    print(f"  peak memory: {memory:.0f} MB; {load.finished} games finished")
    return Figures(prompt, cpu, loop_cpu)


def loop_seconds(server: LiveServer) -> float:
    """Returns the CPU time of the server's main thread, which leaves out the bots' thinking."""
    return int(Path(f"/proc/{server.process.pid}/schedstat").read_text().split()[0]) / 1e9


def main(baseline: Path | None, **options: Any) -> None:
    ours = asyncio.run(measure(None, **options))
    if baseline:
        gc.collect()
        theirs = asyncio.run(measure(baseline, **options))
        print("This server against the baseline")
        print(f"  within 100 ms: {100 * (ours.prompt - theirs.prompt):+.2f} points")
        print(f"  CPU for a move: {ours.cpu / theirs.cpu:.2f} times as much")
        print(f"  on the event loop: {ours.loop_cpu / theirs.loop_cpu:.2f} times as much")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--bot-tables", type=int, default=24)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--http", action="store_true", help="POST the moves")
    parser.add_argument("--baseline", type=Path, help="another checkout, to measure afterwards")
    main(**vars(parser.parse_args()))

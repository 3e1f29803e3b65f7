"""Many live tables on one server: how soon moves are confirmed and bots reply, and its memory.

Each table has a clock and two players with a WebSocket each, and a move every 2 s. A move's
time runs from when it was due, so a server that stalls cannot hide behind a waiting client.
At each bot table one person plays a searching bot, at half of them master, at the usual pace.
"""

import argparse
import asyncio
import gc
import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from server_client import ME, Player, awaits_another, spread, steps_of

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from live_server import LiveServer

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
        lean: bool = True,
        clocks: bool = False,
    ) -> None:
        self._lean, self._terms = lean, {"clock": CLOCK} if clocks else {}
        self._port, self._tables, self._bot_tables = port, tables, bot_tables
        self._seconds, self._unready = seconds, tables
        self._setting_up = asyncio.Semaphore(8)
        self._start = 0.0
        self.begun = asyncio.Event()
        self.confirmed: list[float] = []
        self.shown: list[float] = []
        self.bot_turns: dict[str, list[float]] = defaultdict(list)
        self.steps: dict[str, int] = {}
        """How many each table was last confirmed to have."""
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
                for _ in range(rng.randrange(60)):  # So that games are at every stage.
                    if table["status"] == "playing":
                        table, _ = await self._exchange(players, table, rng)
            await self._all_ready()
            for player in players * (not self._lean):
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
                    body = {"seats": [ME, {"kind": "bot", "bot": bot}], **self._terms}
                    table = await player.fetch("/tables", body)
                    await player.watch(table["id"], stack, self._lean)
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
        id = (
            await players[0].fetch("/tables", {"seats": [ME, {"kind": "friend"}], **self._terms})
        )["id"]
        version = (await players[1].fetch(f"/tables/{id}/sit", {"name": "Ben"}))["version"]
        for player in players:
            await player.watch(id, stack, self._lean)
        return await players[0].pushed(version)

    async def _exchange(
        self, players: list[Player], table: Any, rng: random.Random
    ) -> tuple[Any, float]:
        """The table as the next to move sees it, and when the move was confirmed."""
        seat = table["position"]["view"]["to_move"]
        mine = await self._move(players[seat], table, rng)
        confirmed = time.perf_counter()
        theirs = await players[1 - seat].pushed(mine["version"])
        return theirs if awaits_another(mine) else mine, confirmed

    async def _move(self, player: Player, table: Any, rng: random.Random) -> Any:
        id, legal = table["id"], table["position"]["legal"]
        move = rng.choice([move for move in legal if move["verb"] == "buy"] or legal)["move"]
        after = await player.move(table, move)
        self.steps[id] = steps_of(after)
        if self.steps[id] <= steps_of(table):
            raise RuntimeError(f"table {id} lost a move")
        return after


async def main(tables: int, bot_tables: int, seconds: float, http: bool) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveServer(Path(folder, "load.sqlite"), pace=PACE) as server,
    ):
        await Player(server.port).wait_for_engine()
        load = Load(server.port, tables, bot_tables, seconds, lean=not http, clocks=True)
        await load.run()
        memory = server.peak_megabytes
    prompt = sum(each <= 0.1 for each in load.confirmed) / len(load.confirmed)
    print(f"{tables} tables, {len(load.confirmed):,} moves, {load.finished} games finished")
    print(f"confirmed: {spread(load.confirmed)}; {prompt:.2%} within 100 ms")
    print(f"shown to the opponent: {spread(load.shown)}")
    for bot, turns in sorted(load.bot_turns.items()):
        slow = sum(each > 2 for each in turns)
        print(f"{len(turns)} turns of {bot}: {spread(turns)}; {slow} over 2 s")
    print(f"server's peak memory: {memory:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--bot-tables", type=int, default=24)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--http", action="store_true", help="POST the moves, and get whole logs")
    asyncio.run(main(**vars(parser.parse_args())))

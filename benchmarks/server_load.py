"""Many live tables on one server: how soon a move is confirmed, and the server's memory.

Each table has two players with a WebSocket each, and gets one move every two seconds. A move's
time runs from when it was due, so a server that stalls cannot hide behind a waiting client.
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from live_server import LiveServer

INTERVAL = 2


class Player:
    """It speaks HTTP by hand, because a client library would need more CPU than the server."""

    def __init__(self, port: int, address: str) -> None:
        self._port = port
        # As from behind a proxy: each table has an address of its own.
        self._headers = {"Authorization": f"Bearer {secrets.token_urlsafe()}"}
        self._headers["X-Forwarded-For"] = address
        self._heard = asyncio.Event()
        self._latest = b""

    async def connect(self, stack: AsyncExitStack) -> None:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        stack.callback(self._writer.close)

    async def post(self, path: str, body: object) -> Any:
        text = json.dumps(body)
        headers = self._headers | {"Content-Type": "application/json", "Content-Length": len(text)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self._writer.write(
            f"POST /api{path} HTTP/1.1\r\nHost: localhost\r\n{lines}\r\n{text}".encode()
        )
        head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        answer = await self._reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        if not head.startswith(b"http/1.1 2"):
            raise RuntimeError(f"{path} was refused: {answer.decode()}")
        return json.loads(answer)

    async def watch(self, id: str, stack: AsyncExitStack) -> None:
        url = f"ws://127.0.0.1:{self._port}/api/tables/{id}/live"
        opening = connect(url, additional_headers=self._headers, proxy=None, ping_interval=None)
        socket = await stack.enter_async_context(opening)
        self._latest = b""
        stack.callback(asyncio.create_task(self._listen(socket)).cancel)

    async def _listen(self, socket: ClientConnection) -> None:
        while message := await socket.recv(decode=False):
            if message.startswith(b'{"type":"table"'):
                self._latest = message
                self._heard.set()

    async def pushed(self, version: int) -> Any:
        while f'"version":{version},'.encode() not in self._latest:
            self._heard.clear()
            await self._heard.wait()
        return json.loads(self._latest)["table"]


class Load:
    def __init__(self, port: int, tables: int, seconds: float) -> None:
        self._port, self._seconds = port, seconds
        self._unready = tables
        self._setting_up = asyncio.Semaphore(8)
        self._go = asyncio.Event()
        self._start = 0.0
        self.confirmed: list[float] = []
        self.shown: list[float] = []
        self.finished = 0

    async def play(self, number: int) -> None:
        rng = random.Random(number)
        players = [Player(self._port, f"127.1.{number // 250}.{number % 250}") for _ in range(2)]
        async with AsyncExitStack() as stack:
            async with self._setting_up:
                table = await self._new_game(players, stack)
                for _ in range(rng.randrange(60)):  # So that games are at every stage.
                    if table["status"] == "playing":
                        table, _ = await self._move(players, table, rng)
            await self._all_ready()
            for player in players:
                await player.connect(stack)  # The first connection may have idled out.
            due = self._start + rng.uniform(0, INTERVAL)
            while due < self._start + self._seconds:
                if table["status"] == "over":
                    self.finished += 1
                    await stack.aclose()
                    table = await self._new_game(players, stack)
                await asyncio.sleep(due - time.perf_counter())
                table, confirmed = await self._move(players, table, rng)
                self.confirmed.append(confirmed - due)
                self.shown.append(time.perf_counter() - due)
                due += INTERVAL
            await asyncio.sleep(due - time.perf_counter())  # Stay live while others finish.

    async def _all_ready(self) -> None:
        self._unready -= 1
        if not self._unready:
            gc.disable()  # This process's pauses would be counted against the server.
            self._start = time.perf_counter() + INTERVAL
            self._go.set()
        await self._go.wait()

    async def _new_game(self, players: list[Player], stack: AsyncExitStack) -> Any:
        for player in players:
            await player.connect(stack)
        seats = [{"kind": "me", "name": "Ann"}, {"kind": "friend"}]
        id = (await players[0].post("/tables", {"seats": seats}))["id"]
        version = (await players[1].post(f"/tables/{id}/sit", {"name": "Ben"}))["version"]
        for player in players:
            await player.watch(id, stack)
        return await players[0].pushed(version)

    async def _move(
        self, players: list[Player], table: Any, rng: random.Random
    ) -> tuple[Any, float]:
        """The table as the next to move sees it, and when the move was confirmed."""
        seat, legal = table["position"]["view"]["to_move"], table["position"]["legal"]
        move = rng.choice([move for move in legal if move["verb"] == "buy"] or legal)["move"]
        body = {"move": move, "version": table["version"]}
        mine = await players[seat].post(f"/tables/{table['id']}/moves", body)
        confirmed = time.perf_counter()
        theirs = await players[1 - seat].pushed(mine["version"])
        return mine if mine["position"]["legal"] else theirs, confirmed


def spread(times: list[float]) -> str:
    ms = sorted(1000 * each for each in times)
    return f"median {ms[len(ms) // 2]:.1f} ms, 99% {ms[len(ms) * 99 // 100]:.1f}, most {ms[-1]:.1f}"


def peak_megabytes() -> float:
    """Of the server, once it has ended."""
    if sys.platform == "win32":
        return float("nan")
    import resource

    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


async def main(tables: int, seconds: float) -> None:
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder, "load.sqlite")) as server:
        load = Load(server.port, tables, seconds)
        async with asyncio.timeout(seconds + 300), asyncio.TaskGroup() as group:
            for number in range(tables):
                group.create_task(load.play(number))
    prompt = sum(each <= 0.1 for each in load.confirmed) / len(load.confirmed)
    print(f"{tables} tables, {len(load.confirmed):,} moves, {load.finished} games finished")
    print(f"confirmed: {spread(load.confirmed)}; {prompt:.2%} within 100 ms")
    print(f"shown to the opponent: {spread(load.shown)}")
    print(f"server's peak memory: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=60)
    asyncio.run(main(**vars(parser.parse_args())))

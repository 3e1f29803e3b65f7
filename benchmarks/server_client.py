"""What the server's benchmarks share: a server on loopback, and a player at its API."""

import asyncio
import json
import os
import random
import secrets
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import msgspec
from websockets.asyncio.client import ClientConnection, connect

import splendor
from splendor.rules.moves import Buy

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from live_server import LiveServer as LiveServer

ME, FRIEND = {"kind": "me", "name": "Ann"}, {"kind": "friend"}


@contextmanager
def new_database() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "tables.sqlite")


@contextmanager
def serving(
    database: Path | None = None, checkout: Path | None = None, pace: float = 0, warm: bool = False
) -> Iterator[LiveServer]:
    """Runs a server, by default on a new database. `checkout` is another copy of the repository."""
    source = {"PYTHONPATH": str(checkout / "src")} if checkout else {}
    with (
        new_database() as empty,
        patch.dict(os.environ, source),
        LiveServer(database or empty, pace=pace, warm=warm) as server,
    ):
        yield server


class Player:
    """This client writes HTTP by hand, because a library would use more CPU than the server."""

    def __init__(self, port: int, number: int = 0) -> None:
        self.port = port
        self.headers = {"Authorization": f"Bearer {secrets.token_urlsafe()}"}
        # Each number poses as another address behind a proxy, and so has rate limits of its own.
        self.headers["X-Forwarded-For"] = f"127.1.{number // 250}.{number % 250}"
        self._heard = asyncio.Event()
        self._table: Any = None
        self._socket: ClientConnection | None = None
        self.bytes_heard = 0

    async def connect(self, stack: AsyncExitStack) -> None:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        stack.callback(self._writer.close)

    async def ask(self, path: str, body: object = None) -> tuple[int, bytes]:
        """Sends a GET, or a POST if there is a body, and returns the status and the answer."""
        sent = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
        headers = self.headers | {"Content-Type": "application/json", "Content-Length": len(sent)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        start = f"{'POST' if body else 'GET'} /api{path} HTTP/1.1\r\nHost: localhost\r\n"
        self._writer.write(f"{start}{lines}\r\n".encode() + sent)
        head = (await self._reader.readuntil(b"\r\n\r\n")).lower()
        length = int(head.split(b"content-length:")[1].split()[0])
        return int(head.split()[1]), await self._reader.readexactly(length)

    async def fetch(self, path: str, body: object = None) -> Any:
        status, answer = await self.ask(path, body)
        if status >= 300:
            raise RuntimeError(f"{path} got {status}: {answer.decode()}")
        return msgspec.json.decode(answer)

    async def wait_for_engine(self) -> None:
        async with AsyncExitStack() as stack:
            await self.connect(stack)
            body = {"seats": [ME], "solo": "easy", "winnable": True, "seed": 1}
            while (await self.ask("/tables", body))[0] == 503:
                pass  # The server holds each request for a second.

    async def watch(self, id: str, stack: AsyncExitStack, http: bool = False) -> None:
        """Follows a table. Moves then go on the same socket, unless `http` is set."""
        url = f"ws://127.0.0.1:{self.port}/api/tables/{id}/live?log=new"
        opening = connect(
            url,
            additional_headers=self.headers,
            proxy=None,
            ping_interval=None,
            max_size=None,
            open_timeout=60,
        )
        socket = await stack.enter_async_context(opening)
        self._table, self._socket = None, None if http else socket
        stack.callback(asyncio.create_task(self._listen(socket)).cancel)

    async def _listen(self, socket: ClientConnection) -> None:
        while message := await socket.recv(decode=False):
            if b'"ping"' not in message[:16]:
                self.bytes_heard += len(message)
                self._table = msgspec.json.decode(message).get("table") or message
                self._heard.set()

    async def move(self, table: Any, move: str) -> Any:
        """Plays a move, and returns the table that confirms it."""
        body = {"move": move, "version": table["version"]}
        if self._socket is None:
            return await self.fetch(f"/tables/{table['id']}/moves", body)
        await self._socket.send(json.dumps({"type": "move", **body}))
        return await self.pushed(table["version"] + 1)

    async def pushed(self, version: int) -> Any:
        return await self._when(lambda table: table["version"] >= version)

    async def turn_after(self, version: int) -> Any:
        """Waits for a later version in which this player is to move or the game is over."""
        return await self._when(lambda t: t["version"] > version and not awaits_another(t))

    async def _when(self, ready: Callable[[Any], bool]) -> Any:
        while not isinstance(self._table, bytes):
            if self._table and ready(self._table):
                return self._table
            self._heard.clear()
            await self._heard.wait()
        raise RuntimeError(f"the socket was sent {self._table.decode()}")


def random_move(table: Any, rng: random.Random) -> str:
    """Returns a legal move, which is a purchase if possible, so that the game comes to an end."""
    legal = table["position"]["legal"]
    return str(rng.choice([move for move in legal if move["verb"] == "buy"] or legal)["move"])


def endless_game(turns: int) -> splendor.Game:
    """Returns a game of that many turns in which nobody buys."""
    game = splendor.Game(seed=0)
    while game.state.turn < turns:
        game.play(next(move for move in game.legal_moves() if not isinstance(move, Buy)))
    return game


def steps_of(table: Any) -> int:
    return int(table["log_from"]) + len(table["log"])


def awaits_another(table: Any) -> bool:
    return table["status"] == "playing" and not table["position"]["legal"]


def spread(times: list[float]) -> str:
    ms = sorted(1000 * each for each in times)
    return f"median {ms[len(ms) // 2]:.1f} ms, 99% {ms[len(ms) * 99 // 100]:.1f}, most {ms[-1]:.1f}"

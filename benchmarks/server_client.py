"""The player of the load and stress runs."""

import asyncio
import json
import secrets
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect

ME = {"kind": "me", "name": "Ann"}


class Player:
    """It speaks HTTP by hand, because a client library would need more CPU than the server."""

    def __init__(self, port: int, number: int = 0) -> None:
        self.port = port
        self.headers = {"Authorization": f"Bearer {secrets.token_urlsafe()}"}
        # As from behind a proxy: each number has an address, and so limits, of its own.
        self.headers["X-Forwarded-For"] = f"127.1.{number // 250}.{number % 250}"
        self._heard = asyncio.Event()
        self._table: Any = None
        self._socket: ClientConnection | None = None
        self.bytes_heard = 0

    async def connect(self, stack: AsyncExitStack) -> None:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        stack.callback(self._writer.close)

    async def ask(self, path: str, body: object = None) -> tuple[int, bytes]:
        """The status and the answer. With a body it is a POST."""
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

    async def watch(self, id: str, stack: AsyncExitStack, lean: bool = False) -> None:
        """With `lean`, as the page does: only new log entries, and moves go on the socket."""
        url = f"ws://127.0.0.1:{self.port}/api/tables/{id}/live" + "?log=new" * lean
        opening = connect(
            url, additional_headers=self.headers, proxy=None, ping_interval=None, max_size=None
        )
        socket = await stack.enter_async_context(opening)
        self._table, self._socket = None, socket if lean else None
        stack.callback(asyncio.create_task(self._listen(socket)).cancel)

    async def _listen(self, socket: ClientConnection) -> None:
        while message := await socket.recv(decode=False):
            if b'"ping"' not in message[:16]:
                self.bytes_heard += len(message)
                self._table = msgspec.json.decode(message).get("table") or message
                self._heard.set()

    async def move(self, table: Any, move: str) -> Any:
        """The table that confirms it."""
        body = {"move": move, "version": table["version"]}
        if self._socket is None:
            return await self.fetch(f"/tables/{table['id']}/moves", body)
        await self._socket.send(json.dumps({"type": "move", **body}))
        return await self.pushed(table["version"] + 1)

    async def pushed(self, version: int) -> Any:
        return await self._when(lambda table: table["version"] >= version)

    async def turn_after(self, version: int) -> Any:
        """The table, once it has changed and this player is to move or the game is over."""
        return await self._when(lambda t: t["version"] > version and not awaits_another(t))

    async def _when(self, ready: Callable[[Any], bool]) -> Any:
        while not isinstance(self._table, bytes):
            if self._table and ready(self._table):
                return self._table
            self._heard.clear()
            await self._heard.wait()
        raise RuntimeError(f"the socket was sent {self._table.decode()}")


def steps_of(table: Any) -> int:
    return int(table.get("log_from", 0)) + len(table["log"])


def awaits_another(table: Any) -> bool:
    return table["status"] == "playing" and not table["position"]["legal"]


def spread(times: list[float]) -> str:
    ms = sorted(1000 * each for each in times)
    return f"median {ms[len(ms) // 2]:.1f} ms, 99% {ms[len(ms) * 99 // 100]:.1f}, most {ms[-1]:.1f}"

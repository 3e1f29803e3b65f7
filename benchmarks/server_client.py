"""The player of the load and stress runs."""

import asyncio
import json
import secrets
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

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
        self._latest = b""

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
        return json.loads(answer)

    async def wait_for_engine(self) -> None:
        async with AsyncExitStack() as stack:
            await self.connect(stack)
            wish = {"seats": [ME], "solo": "easy", "winnable": True}
            while (await self.ask("/tables", wish))[0] == 503:
                pass  # The server holds each request for a second.

    async def watch(self, id: str, stack: AsyncExitStack) -> None:
        url = f"ws://127.0.0.1:{self.port}/api/tables/{id}/live"
        opening = connect(url, additional_headers=self.headers, proxy=None, ping_interval=None)
        socket = await stack.enter_async_context(opening)
        self._latest = b""
        stack.callback(asyncio.create_task(self._listen(socket)).cancel)

    async def _listen(self, socket: ClientConnection) -> None:
        while message := await socket.recv(decode=False):
            if message.startswith(b'{"type":"table"'):
                self._latest = message
                self._heard.set()

    async def pushed(self, version: int) -> Any:
        return await self._when(lambda: f'"version":{version},'.encode() in self._latest)

    async def turn_after(self, version: int) -> Any:
        """The table, once it has changed and this player is to move or the game is over."""

        def ready() -> bool:
            table = json.loads(self._latest)["table"] if self._latest else {"version": -1}
            return table["version"] > version and not awaits_another(table)

        return await self._when(ready)

    async def _when(self, ready: Callable[[], bool]) -> Any:
        while not ready():
            self._heard.clear()
            await self._heard.wait()
        return json.loads(self._latest)["table"]


def awaits_another(table: Any) -> bool:
    return table["status"] == "playing" and not table["position"]["legal"]


def spread(times: list[float]) -> str:
    ms = sorted(1000 * each for each in times)
    return f"median {ms[len(ms) // 2]:.1f} ms, 99% {ms[len(ms) * 99 // 100]:.1f}, most {ms[-1]:.1f}"

"""Turns the page's messages into ASGI calls. `web/src/device/protocol.ts` defines the messages."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any
from urllib.parse import unquote

from starlette.types import ASGIApp
from starlette.types import Message as Event

from splendor.server.infra.limits import PING_SECONDS

Post = Callable[[dict[str, Any]], object]

_log = logging.getLogger(__name__)


class Gateway:
    def __init__(self, app: ASGIApp, secret: str, post: Post) -> None:
        """Every request is made as the visitor who has `secret`."""
        self._app, self._secret, self._post = app, secret, post
        self._sockets: dict[int, asyncio.Queue[Event]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def receive(self, message: dict[str, Any]) -> None:
        match message:
            case {"type": "request"}:
                self._start(self._request(message))
            case {"type": "open", "id": id, "path": path}:
                self._sockets[id] = asyncio.Queue()
                self._sockets[id].put_nowait({"type": "websocket.connect"})
                self._start(self._socket(id, path))
            case {"type": "send", "id": id, "text": text} if id in self._sockets:
                self._sockets[id].put_nowait({"type": "websocket.receive", "text": text})
            case {"type": "close", "id": id} if id in self._sockets:
                self._sockets[id].put_nowait({"type": "websocket.disconnect", "code": 1000})

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _request(self, message: dict[str, Any]) -> None:
        body = bytes(message["body"])
        response = {"type": "response", "id": message["id"], "status": 500, "headers": []}
        parts: list[bytes] = []

        async def receive() -> Event:
            return {"type": "http.request", "body": body}

        async def send(event: Event) -> None:
            if event["type"] == "http.response.start":
                response["status"] = event["status"]
                response["headers"] = [
                    [part.decode("latin-1") for part in header] for header in event["headers"]
                ]
            parts.append(event.get("body", b""))

        headers = {name.lower(): value for name, value in message["headers"]}
        scope = self._scope("http", message["path"], headers | {"content-length": str(len(body))})
        try:
            await self._app(scope | {"method": message["method"].upper()}, receive, send)
        except Exception:
            _log.exception("A request failed.")
            if response["status"] != 500:  # A download has broken off, and must not be saved.
                response |= {"status": 500, "headers": []}
                parts.clear()
        self._post(response | {"body": b"".join(parts)})

    async def _socket(self, id: int, path: str) -> None:
        code = 1006

        async def send(event: Event) -> None:
            nonlocal code
            match event["type"]:
                case "websocket.accept":
                    self._post({"type": "opened", "id": id})
                case "websocket.send":
                    self._post({"type": "message", "id": id, "text": event["text"]})
                case "websocket.close":
                    code = event["code"]
                    self._sockets[id].put_nowait({"type": "websocket.disconnect", "code": code})

        async def ping() -> None:
            while True:
                await asyncio.sleep(PING_SECONDS)
                self._post({"type": "message", "id": id, "text": '{"type":"ping"}'})

        pinging = asyncio.create_task(ping())
        try:
            await self._app(self._scope("websocket", path, {}), self._sockets[id].get, send)
        finally:
            pinging.cancel()
            del self._sockets[id]
            self._post({"type": "closed", "id": id, "code": code})

    def _scope(self, kind: str, target: str, headers: dict[str, str]) -> dict[str, Any]:
        path, _, query = target.partition("?")
        headers = headers | {"host": "localhost", "authorization": f"Bearer {self._secret}"}
        return {
            "type": kind,
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "scheme": "http" if kind == "http" else "ws",
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.encode(), text.encode()) for name, text in headers.items()],
            "client": ("127.0.0.1", 0),
        }

"""A WebSocket, from the `websockets` library's protocol, given to Uvicorn as its `ws` setting.

ASGI has no ping, and Uvicorn's own needs two timers for each socket. So only the handshake goes
through ASGI, for the guard and the routes; a route then uses `scope["socket"]` directly.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import cast
from urllib.parse import unquote

from starlette.types import ASGIApp, Message
from websockets.exceptions import InvalidState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from splendor.server.infra.limits import LARGEST_SOCKET_MESSAGE, SOCKET_BYTES, Bucket

PING_SECONDS = 2.0
SILENCE_SECONDS = 5.0

Schedule = Callable[[float, Callable[[], object]], object]

# A page cannot see the protocol's pings, and must notice silence too.
_TEXT_PING = Frame(Opcode.TEXT, b'{"type":"ping"}').serialize(mask=False)
_BOTH_PINGS = _TEXT_PING + Frame(Opcode.PING, b"").serialize(mask=False)
_PONG, _PONG_BYTES = b"\x8a\x80", 6


class Socket(asyncio.Protocol):
    def __init__(self, app: ASGIApp, after: Schedule, open_sockets: set["Socket"]) -> None:
        self.is_writable = True
        self.on_writable: Callable[[], object] = lambda: None
        self._app, self._after, self._open_sockets = app, after, open_sockets
        self._protocol = ServerProtocol(max_size=LARGEST_SOCKET_MESSAGE)
        self._allowance = Bucket(SOCKET_BYTES)
        self._messages: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._unparsed = self._unfinished = b""
        self._last_heard = time.monotonic()

    def send(self, text: bytes) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(text)
            self._flush()

    async def receive(self) -> bytes | None:
        """The next message, or None once the socket is closed."""
        return await self._messages.get()

    def close(self, code: int = CloseCode.NORMAL_CLOSURE, reason: str = "") -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._flush()

    def shut_down(self) -> None:
        self.close(CloseCode.SERVICE_RESTART)
        self._transport.abort()

    # What the transport calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._open_sockets.add(self)
        self._after(PING_SECONDS, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._open_sockets.discard(self)
        self._protocol.receive_eof()
        self._messages.put_nowait(None)
        self.on_writable = lambda: None

    def data_received(self, data: bytes) -> None:
        state = self._protocol.state
        if state is not State.CONNECTING and not self._allowance.allows(len(data)):
            self._transport.abort()  # Pings and empty frames count too.
            return
        if state is State.OPEN and self.is_writable:  # Talking without reading does not count.
            self._last_heard = time.monotonic()
        self._unparsed += data
        if not (len(data) == _PONG_BYTES and data.startswith(_PONG)):
            self._parse()  # What looks like a pong can wait, to be parsed with the others.

    def pause_writing(self) -> None:
        self.is_writable = False

    def resume_writing(self) -> None:
        self.is_writable = True
        self.on_writable()

    def _parse(self) -> None:
        data, self._unparsed = self._unparsed, b""
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._serving = asyncio.create_task(self._serve(event))
            elif isinstance(event, Frame) and event.opcode <= Opcode.BINARY:
                self._unfinished += event.data
                if event.fin:
                    self._messages.put_nowait(self._unfinished)
                    self._unfinished = b""
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
                self._transport.close()
        if self._protocol.state > State.OPEN:
            self._messages.put_nowait(None)

    def _check(self) -> None:
        if self not in self._open_sockets:
            return
        if self._unparsed:
            self._parse()
        silence = time.monotonic() - self._last_heard
        left = SILENCE_SECONDS - silence
        if left < SILENCE_SECONDS / 10:  # Rather early than late: timers are coarse.
            self._transport.abort()  # Closing would wait for ever on a client that does not read.
            return
        if self._protocol.state is State.OPEN and not self._transport.is_closing():
            self._transport.write(_BOTH_PINGS if silence > PING_SECONDS / 2 else _TEXT_PING)
        self._after(min(PING_SECONDS, left - SILENCE_SECONDS / 20), self._check)

    async def _serve(self, request: Request) -> None:
        protocol, answer = self._protocol, self._protocol.accept(request)

        async def receive() -> Message:
            return {"type": "websocket.connect"}

        async def send(message: Message) -> None:
            if message["type"] == "websocket.http.response.start":
                return
            is_refused = message["type"] != "websocket.accept"
            with suppress(InvalidState):  # The client has gone.
                protocol.send_response(
                    protocol.reject(HTTPStatus.FORBIDDEN, "") if is_refused else answer
                )
            self._flush()

        try:
            if answer.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                await self._app(self._scope(request), receive, send)
            else:
                await send({"type": "websocket.accept"})
        finally:
            self.close()

    def _scope(self, request: Request) -> dict[str, object]:
        path, _, query = request.path.partition("?")
        headers = request.headers.raw_items()
        return {
            "type": "websocket",
            "scheme": "ws",
            "client": (self._transport.get_extra_info("peername") or ("", 0))[:2],
            "path": unquote(path),
            "query_string": query.encode("latin-1"),
            "headers": [(name.lower().encode(), text.encode("latin-1")) for name, text in headers],
            "socket": self,
        }

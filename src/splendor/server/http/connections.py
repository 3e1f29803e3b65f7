"""Uvicorn's two protocols, with the bounds that they lack, so that no client can fill memory."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from splendor.server.limits import LARGEST_HEAD, MOST_PIPELINED, SOCKET_BYTES, Throttle


class HttpConnection(HttpToolsProtocol):
    _head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._overtaken: list[RequestResponseCycle] = []
        self._expect_request()

    def connection_lost(self, exc: Exception | None) -> None:
        for cycle in self._overtaken:  # Uvicorn tells only the last, and the others would crash.
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > LARGEST_HEAD or len(self.pipeline) > MOST_PIPELINED:
            self.transport.abort()
        elif self in self.connections and (not self.cycle or self.cycle.response_complete):
            self._expect_request()

    def on_message_begin(self) -> None:
        if len(self.pipeline) > MOST_PIPELINED:
            raise OverflowError  # It stops the parser, which may hold thousands more.
        self._overtaken = [
            c for c in (*self._overtaken, self.cycle) if c and not c.response_complete
        ]
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def timeout_keep_alive_handler(self) -> None:
        self.transport.abort()  # Closing would wait for ever on a client that does not read.

    def _expect_request(self) -> None:
        """Uvicorn starts this clock only after an answer."""
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )


class SocketConnection(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._throttle = Throttle(SOCKET_BYTES)

    def data_received(self, data: bytes) -> None:
        """Pings never reach the application, so its count of messages misses them."""
        if not self.handshake_initiated or self._throttle.allows(cost=len(data)):
            super().data_received(data)
        else:
            self.transport.abort()

    def handle_text(self, event: Frame) -> None:
        self.handle_bytes(event)  # Nobody reads it, and broken text would log a traceback.

    def handle_cont(self, event: Frame) -> None:
        if event.data or event.fin:  # Empty parts would pile up under any limit of size.
            super().handle_cont(event)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # Or a client that does not read would stay present.

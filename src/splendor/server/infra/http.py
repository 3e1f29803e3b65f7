"""The web server, which is Uvicorn with some limits that it lacks."""

import asyncio
import errno
import logging
import os
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from splendor.server.infra.limits import (
    LARGEST_HEAD,
    LARGEST_SOCKET_MESSAGE,
    PING_SECONDS,
    PONG_SECONDS,
    SOCKET_BYTES,
    Bucket,
)

HEAD_SECONDS = 20.0
"""A request's headers must arrive within this time."""

T = TypeVar("T")

# Uvicorn prints a traceback when a client sends broken text, which is no fault of the server.
logging.getLogger("uvicorn.error").addFilter(lambda line: "Invalid UTF-8" not in str(line.msg))


def _with_plain_addresses(app: Any) -> ASGIApp:
    """Turns `::ffff:127.0.0.1` into `127.0.0.1`, so that a trusted proxy is recognised on `::`."""

    async def plain(scope: Scope, receive: Receive, send: Send) -> None:
        if (client := scope.get("client")) and "." in client[0]:
            scope["client"] = client[0].removeprefix("::ffff:"), client[1]
        await app(scope, receive, send)

    return plain


class _Http(H11Protocol):
    """Adds a deadline for headers to h11, the Uvicorn parser that limits headers and pipelining.

    Uvicorn's own timeout covers only the silence after an answer, and any byte cancels it.
    """

    _head_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_head()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._time_head()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._time_head()

    def _time_head(self) -> None:
        """Keeps the timer running whenever the connection is waiting for a request."""
        is_waiting = self in self.connections and (not self.cycle or self.cycle.response_complete)
        if is_waiting and not self._head_timer:
            self._head_timer = self.loop.call_later(HEAD_SECONDS, self.transport.abort)
        elif not is_waiting and self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None


class _WebSocket(WebSocketsSansIOProtocol):
    """Adds to Uvicorn's WebSocket a limit on bytes, and drops clients that have stopped reading.

    Uvicorn only ever closes a connection politely, which waits until the client has read all.
    """

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._allowance = Bucket(SOCKET_BYTES)

    def data_received(self, data: bytes) -> None:
        # A route sees only whole messages, so it cannot limit pings or empty frames itself.
        if self._allowance.allows(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()

    def send_keepalive_ping(self) -> None:
        # A page cannot see the protocol's pings, so each goes with a message that it can see.
        if not (self.close_sent or self.transport.is_closing()):
            self.conn.send_text(b'{"type":"ping"}')
        super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        if not self.disconnected:
            self.loop.call_later(PONG_SECONDS, self.transport.abort)

    def shutdown(self) -> None:
        super().shutdown()
        self.transport.abort()


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp) -> None:
        asgi_app: Any = app
        trusted = os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")
        config = uvicorn.Config(
            _with_plain_addresses(ProxyHeadersMiddleware(asgi_app, trusted)),
            proxy_headers=False,
            loop=f"{__name__}:new_event_loop" if sys.platform == "win32" else "auto",
            interface="asgi3",
            http=_Http,
            h11_max_incomplete_event_size=LARGEST_HEAD,
            ws=_WebSocket,
            ws_max_size=LARGEST_SOCKET_MESSAGE,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PONG_SECONDS,
            ws_per_message_deflate=False,
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
            timeout_keep_alive=75,
        )
        config.load()
        super().__init__(config)


async def accepted(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """Accepts the next connection, and tries again after an error.

    On Windows, asyncio stops listening for good if one client drops while it is connecting.
    """
    while listener.fileno() != -1:
        try:
            return await accept(listener)
        except OSError:
            await asyncio.sleep(0.01)  # The error may last, as when no sockets are left.
    raise OSError(errno.EBADF, "the listening socket is closed")


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accepted(super().accept, listener))

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

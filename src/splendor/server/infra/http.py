"""Uvicorn, with our limits and our WebSocket."""

import asyncio
import errno
import os
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from uvicorn.protocols.http.h11_impl import H11Protocol

from splendor.server.infra.limits import LARGEST_HEAD
from splendor.server.infra.websocket import Schedule, Socket

HEAD_SECONDS = 20.0

_WINDOWS_LOOP = "splendor.server.infra.http:new_event_loop"

T = TypeVar("T")

_PAUSE_SECONDS = 0.01
"""An error may last, as when the system has no sockets left."""


def _with_plain_addresses(app: Any) -> ASGIApp:
    """On `::`, an IPv4 client arrives as `::ffff:127.0.0.1`, which no list of proxies names."""

    async def plain(scope: Scope, receive: Receive, send: Send) -> None:
        if (client := scope.get("client")) and "." in client[0]:
            scope["client"] = client[0].removeprefix("::ffff:"), client[1]
        await app(scope, receive, send)

    return plain


class _Http(H11Protocol):
    """The one of Uvicorn's parsers that bounds headers and pipelining, with a deadline added.

    Uvicorn times only the silence after an answer, and any byte stops that timer.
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
        """The timer runs until a request is being answered, or the connection is a WebSocket."""
        is_waiting = self in self.connections and (not self.cycle or self.cycle.response_complete)
        if is_waiting and not self._head_timer:
            self._head_timer = self.loop.call_later(HEAD_SECONDS, self.transport.abort)
        elif not is_waiting and self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, after: Schedule) -> None:
        self._sockets: set[Socket] = set()

        def new_socket(**_: object) -> Socket:
            return Socket(config.loaded_app, after, self._sockets)

        ws: Any = new_socket
        asgi_app: Any = app
        trusted = os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")
        config = uvicorn.Config(
            _with_plain_addresses(ProxyHeadersMiddleware(asgi_app, trusted)),
            proxy_headers=False,
            loop=_WINDOWS_LOOP if sys.platform == "win32" else "auto",
            interface="asgi3",
            http=_Http,
            h11_max_incomplete_event_size=LARGEST_HEAD,
            ws=ws,
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=2,
            timeout_keep_alive=75,
        )
        config.load()
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for open_socket in list(self._sockets):
            open_socket.shut_down()
        await super().shutdown(sockets)


async def accepted(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """The next connection that is accepted without an error."""
    while listener.fileno() != -1:
        try:
            return await accept(listener)
        except OSError:
            await asyncio.sleep(_PAUSE_SECONDS)
    raise OSError(errno.EBADF, "the listening socket is closed")


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accepted(super().accept, listener))

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

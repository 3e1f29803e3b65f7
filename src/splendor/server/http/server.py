"""Uvicorn, with our limits and our WebSocket."""

import socket
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from splendor.server.http.websocket import Schedule, Socket
from splendor.server.limits import LARGEST_HEAD


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, after: Schedule) -> None:
        self._sockets: set[Socket] = set()

        def new_socket(**_: object) -> Socket:
            return Socket(config.loaded_app, after, self._sockets)

        ws: Any = new_socket
        config = uvicorn.Config(
            app,
            http="h11",  # The one of its parsers that bounds headers and pipelining.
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

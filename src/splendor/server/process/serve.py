"""The server as a process."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from splendor.server.app import create_app
from splendor.server.http.addresses import Site, listen, site_of
from splendor.server.http.connections import HttpConnection, SocketConnection
from splendor.server.limits import LARGEST_SOCKET_MESSAGE, Limits
from splendor.server.process.lock import sole_server
from splendor.server.storage import schema
from splendor.server.workers.bot_moves import BotPool

_SWITCH_SECONDS = 0.0005
"""The event loop waits this long for a busy thread, many times a move. The default is 5 ms."""


def run(
    database: Path,
    host: str,
    port: int | None,
    public_url: str | None,
    bot_pool: BotPool,
    on_ready: Callable[[Site], None],
) -> None:
    """Serve until interrupted. Raises `CannotStart` or `AlreadyRunning`."""
    logging.basicConfig(format="splendor: %(message)s")
    database = Path(os.path.realpath(database))  # One lock, by whichever link it is named.
    limits = Limits()
    with sole_server(database) as note, listen(host, port) as listener:
        site = site_of(host, listener.getsockname(), public_url)
        config = configured(create_app(schema.connect(database), site, bot_pool, limits))
        with suppress(OSError):  # On a full disk, old games can still be read.
            note.write_text(site.url, "utf-8")
        _allow_open_files(2 * limits.server_sockets)
        _make_full_collections_rare()
        sys.setswitchinterval(_SWITCH_SECONDS)
        on_ready(site)
        uvicorn.Server(config).run([listener])


def configured(app: FastAPI) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        http=HttpConnection,
        ws=SocketConnection,
        log_config=None,
        log_level="error",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=2,
        timeout_keep_alive=75,
        ws_max_size=LARGEST_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # It would cost each connection more than its table.
        ws_ping_interval=2,  # With the timeout: a lost player shows as absent within 5 s.
        ws_ping_timeout=3,
    )
    config.load()
    return config


def _make_full_collections_rare() -> None:
    """With 500 tables one halts play for a third of a second, by default every few seconds.

    Games hold no cycles and are freed without it.
    """
    gc.freeze()
    gc.set_threshold(700, 10, 500)


def _allow_open_files(wanted: int) -> None:
    """Each connection is one, and some systems start a process with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))

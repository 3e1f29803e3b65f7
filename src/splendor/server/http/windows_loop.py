"""The event loop for Windows.

The usual one closes the listening socket if a client drops while it is being accepted, and the
server lives on without answering. The selector loop would fail at 512 sockets.
"""

import asyncio
import errno
import sys
from collections.abc import Awaitable, Callable
from socket import socket
from typing import Any, TypeVar

T = TypeVar("T")

_PAUSE_SECONDS = 0.01
"""An error may last, as when the system has no sockets left."""


async def accepted(accept: Callable[[socket], Awaitable[T]], listener: socket) -> T:
    """The next connection that is accepted without an error."""
    while listener.fileno() != -1:
        try:
            return await accept(listener)
        except OSError:
            await asyncio.sleep(_PAUSE_SECONDS)
    raise OSError(errno.EBADF, "the listening socket is closed")


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accepted(super().accept, listener))

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

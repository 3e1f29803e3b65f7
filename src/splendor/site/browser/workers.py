"""What the two workers call. This is the only module that handles JavaScript's objects."""

import asyncio
import random
from collections.abc import Awaitable
from pathlib import Path
from typing import Any

from pyodide.ffi import create_proxy, to_js

from splendor.server.infra.errors import CannotStart, DiskTrouble
from splendor.site.browser import jobs
from splendor.site.browser.database import PagedDatabase
from splendor.site.browser.server import api, serving

_WAITING: list[asyncio.Future[str]] = []
"""The garbage collector ends a task that waits for a future to which nothing else refers."""


class _Link:
    def __init__(self, host: Any) -> None:
        self._host = host

    async def run(self, job: bytes) -> bytes:
        return bytes((await self._host.run(to_js(job))).to_bytes())

    def stop(self) -> None:
        self._host.stop()


async def serve(host: Any) -> str:
    """Answers the page for as long as it is open. If it cannot start, it returns the cause."""
    random.seed()  # Each start from the snapshot would otherwise draw the same numbers.

    def save(pages: list[tuple[int, bytes]], count: int) -> Awaitable[str | None]:
        saving: Awaitable[str | None] = host.save(to_js(pages), count)
        return saving

    def post(message: dict[str, Any]) -> None:
        host.post(to_js(message))

    database = PagedDatabase(Path("games.db"), (page.to_bytes() for page in host.pages()), save)
    try:
        async with serving(database, _Link(host), post, api()) as gateway:
            host.listen(create_proxy(lambda message: gateway.receive(message.to_py())))
            _WAITING.append(asyncio.Future())
            return await _WAITING[-1]
    except CannotStart:
        return "newer"
    except DiskTrouble:
        return "storage"


def run_job(job: Any, is_stopped: Any) -> Any:
    random.seed()
    return to_js(jobs.run_job(job.to_bytes(), is_stopped))

"""Getting the engine ready, once and in order of need: the search, then the solver."""

import asyncio
import logging
from collections.abc import Callable
from typing import Literal

from splendor.bots.ladder import warm_up
from splendor.engine import background
from splendor.engine.compile.cache import compiled_folder
from splendor.server.workers.bounded_pool import soon

Part = Literal["search", "solver"]

_WARMING_UP = "The engine is warming up. The first time, this can take a minute."

_log = logging.getLogger(__name__)


class Engine:
    """Asking for any part begins the work."""

    def __init__(self) -> None:
        self._ready = {"search": asyncio.Event(), "solver": asyncio.Event()}
        self._work: asyncio.Task[None] | None = None

    def has(self, part: Part) -> bool:
        self._work = self._work or asyncio.create_task(self._get_ready())
        return self._ready[part].is_set()

    @property
    def is_loaded(self) -> bool:
        """The one question that begins nothing."""
        return self._ready["solver"].is_set()

    async def wait_for(self, part: Part) -> None:
        if not self.has(part):
            await self._ready[part].wait()

    async def require(self, part: Part) -> None:
        if not self.has(part):
            await soon(asyncio.create_task(self.wait_for(part)), _WARMING_UP)

    def close(self) -> None:
        if self._work:
            self._work.cancel()

    async def _get_ready(self) -> None:
        try:
            await compile_and_load(self._ready["search"].set)
        except Exception as error:
            _log.error("The engine did not start: %s", error)
        for ready in self._ready.values():  # Even so: to fail is better than to wait for ever.
            ready.set()


async def compile_and_load(when_search_is_loaded: Callable[[], None]) -> None:
    await asyncio.to_thread(compiled_folder)  # It reads the disk, so not on the event loop.
    with background.compiling() as progress:
        await asyncio.to_thread(progress.readline)
        await asyncio.to_thread(warm_up)
        when_search_is_loaded()
        await asyncio.to_thread(progress.read)
    await asyncio.to_thread(_load_solver)


def _load_solver() -> None:
    from splendor.engine.precompile import warm_up_solver

    warm_up_solver()

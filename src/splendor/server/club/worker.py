"""Work that is queued on disk, so that it goes on after a crash."""

import asyncio
from collections.abc import Awaitable, Callable

from splendor.server.errors import Refused

_RETRY_SECONDS = 2


class Worker:
    """It calls `step` until that says that nothing was left to do."""

    def __init__(self, step: Callable[[], Awaitable[bool]]) -> None:
        self._step, self._has_work = step, False
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> asyncio.Task[None]:
        self._has_work = True
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())
        return self._task

    async def finish(self) -> None:
        """Does all the work in the caller's own task, so that a refusal reaches the caller."""
        self.close()
        while await self._step():
            pass

    async def finishes_within(self, seconds: float) -> bool:
        done, _ = await asyncio.wait([self.wake()], timeout=seconds)
        return bool(done)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        while self._has_work:
            self._has_work = False
            try:
                while await self._step():
                    pass
            except Refused:  # The disk may work again later.
                self._has_work = True
                await asyncio.sleep(_RETRY_SECONDS)

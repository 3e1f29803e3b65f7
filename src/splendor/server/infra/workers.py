"""Background work, on threads with short queues and in tasks that retry."""

import asyncio
import logging
import os
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from splendor.messages import Message
from splendor.server.infra.errors import NotReady, Refused, WorkFailed

T = TypeVar("T")

PATIENCE_SECONDS = 1.0
"""A request waits this long for slow work, and is then told to ask again."""
MOST_JOBS = 6

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 2


class BoundedPool:
    """Runs jobs on one thread, and refuses them when too many wait. A crash gives `failure`."""

    def __init__(self, name: str, failure: Message, most_jobs: int = MOST_JOBS) -> None:
        self.most_jobs = most_jobs
        self._thread, self._failure = ThreadPoolExecutor(1, name, _lower_priority), failure
        self._jobs: set[asyncio.Future[object]] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def start(self, work: Callable[[], T]) -> asyncio.Future[T]:
        if len(self._jobs) >= self.most_jobs:
            raise NotReady(Message("server.busy"))
        job: asyncio.Future[Any] = asyncio.wrap_future(self._thread.submit(self._guarded, work))
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _guarded(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except Refused:
            raise
        except Exception as error:
            _log.error("%s The cause: %r", self._failure, error)
            raise WorkFailed(self._failure) from None


def _lower_priority() -> None:
    """Lets moves and bots go first. Only on Linux does `nice` apply to a single thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)


async def soon(job: asyncio.Future[T], why_not_yet: Message) -> T:
    """Returns the job's result if it comes soon. If not, raises `NotReady` and lets it go on."""
    await asyncio.wait([job], timeout=PATIENCE_SECONDS)
    if not job.done():
        raise NotReady(why_not_yet)
    return job.result()


class Worker:
    """Once woken, a worker calls `step` in a task until that returns false for lack of work."""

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

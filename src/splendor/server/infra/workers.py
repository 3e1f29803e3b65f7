"""Background work, on threads with short queues and in tasks that retry."""

import asyncio
import logging
import os
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

from splendor.messages import Message
from splendor.server.infra.errors import NotReady, Refused, WorkFailed

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 1.0
"""A request waits this long for slow work, and is then told to ask again."""
MOST_JOBS = 6

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 2


def threads(name: str, count: int = 1, *, gives_way: bool = False) -> Executor:
    """Returns a pool of threads. A browser has none, so there each job runs at once."""
    if sys.platform == "emscripten":
        return _AtOnce()
    return ThreadPoolExecutor(count, name, lower_priority if gives_way else None)


class _AtOnce(Executor):
    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        job = Future[T]()
        try:
            job.set_result(work(*args, **kwargs))
        except Exception as error:
            job.set_exception(error)
        return job


@dataclass(frozen=True)
class Stop:
    """A long job calls this now and then, and gives up if it returns true.

    It is a class so that a pool which runs the job in another process can find it and relay it.
    """

    is_due: Callable[[], bool]

    def __call__(self) -> bool:
        return self.is_due()


class BoundedPool:
    """Runs jobs one at a time, and refuses them when too many wait. A crash gives `failure`."""

    def __init__(self, thread: Executor, failure: Message, most_jobs: int = MOST_JOBS) -> None:
        self.most_jobs = most_jobs
        self._thread, self._failure = thread, failure
        self._jobs: set[asyncio.Future[object]] = set()

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def start(self, work: Callable[[], T]) -> asyncio.Future[T]:
        if len(self._jobs) >= self.most_jobs:
            raise NotReady(Message("server.busy"))
        submitted = self._thread.submit(_guarded, work, self._failure)
        job: asyncio.Future[Any] = asyncio.wrap_future(submitted)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _guarded(work: Callable[[], T], failure: Message) -> T:
    try:
        return work()
    except Refused:
        raise
    except Exception as error:
        _log.error("%s The cause: %r", failure, error)
        raise WorkFailed(failure) from None


def lower_priority() -> None:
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
        self._lock = asyncio.Lock()

    def wake(self) -> asyncio.Task[None]:
        self._has_work = True
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())
        return self._task

    async def finish(self) -> None:
        """Does all the work in the caller's own task, so that a refusal reaches the caller.

        A step that is under way is awaited. If it were cancelled, its write could still arrive.
        """
        while await self._step_alone():
            pass

    async def finishes_within(self, seconds: float) -> bool:
        done, _ = await asyncio.wait([self.wake()], timeout=seconds)
        return bool(done)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _step_alone(self) -> bool:
        async with self._lock:
            return await self._step()

    async def _run(self) -> None:
        while self._has_work:
            self._has_work = False
            try:
                while await self._step_alone():
                    pass
            except Refused:  # The disk may work again later.
                self._has_work = True
                await asyncio.sleep(_RETRY_SECONDS)

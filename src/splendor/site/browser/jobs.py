"""Sends the engine's jobs from the server's worker to the engine's worker, and runs them there."""

import asyncio
import io
import pickle
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, ParamSpec, Protocol, TypeVar

from splendor.bots.specs import Spec
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.server.engine import Engine, Part
from splendor.server.infra.workers import Stop
from splendor.server.tables.bots import BotPool, choose_or_fall_back

P = ParamSpec("P")
T = TypeVar("T")

_CHECK_SECONDS = 0.05


class Link(Protocol):
    """The way to the engine's worker, which runs one job at a time."""

    def run(self, job: bytes) -> Awaitable[bytes]: ...

    def stop(self) -> None:
        """Tells the running job to give up, if it is one that asks."""


class _JobWriter(pickle.Pickler):
    """Leaves a job's `Stop` out of its pickle, because it can only be asked on this side."""

    stop: Stop | None = None

    def persistent_id(self, value: object) -> str | None:
        if not isinstance(value, Stop):
            return None
        self.stop = value
        return "stop"


class _JobReader(pickle.Unpickler):
    stop: Stop

    def persistent_load(self, _: object) -> Stop:
        return self.stop


def run_job(job: bytes, is_stopped: Callable[[], bool]) -> bytes:
    """Runs a pickled job, and returns a pickled pair of its result and its error."""
    reader = _JobReader(io.BytesIO(job))
    reader.stop = Stop(is_stopped)
    try:
        return pickle.dumps((reader.load()(), None))
    except Exception as error:
        return pickle.dumps((None, error))


class EngineWorker(Executor):
    """Runs jobs in order. A job that has a `Stop` also gives way to any job that comes after it."""

    def __init__(self, link: Link) -> None:
        self._link, self._turn = link, asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        job = Future[T]()
        task = asyncio.create_task(self._run(partial(work, *args, **kwargs), job))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return job

    async def _run(self, work: Callable[[], T], job: Future[T]) -> None:
        async with self._turn:
            if not job.set_running_or_notify_cancel():
                return
            try:
                job.set_result(await self._result_of(work))
            except Exception as error:
                job.set_exception(error)

    async def _result_of(self, work: Callable[[], object]) -> Any:
        writer = _JobWriter(pickled := io.BytesIO())
        writer.dump(work)
        answer = asyncio.ensure_future(self._link.run(pickled.getvalue()))
        while writer.stop and not (await asyncio.wait([answer], timeout=_CHECK_SECONDS))[0]:
            if writer.stop() or len(self._tasks) > 1:
                self._link.stop()
                break
        result, error = pickle.loads(await answer)
        if error:
            raise error
        return result


class WorkerEngine(Engine):
    """The engine is compiled already, and jobs wait in line until its worker has started."""

    def __init__(self, link: Link) -> None:
        super().__init__()
        self.worker = EngineWorker(link)

    def threads(self, name: str, count: int = 1, *, gives_way: bool = False) -> Executor:
        return self.worker

    def has(self, part: Part) -> bool:
        return True

    @property
    def is_loaded(self) -> bool:
        return True


class WorkerBots(BotPool):
    def _master(self, view: View, seconds: float) -> Awaitable[Move]:
        """Gives master all of its time, since it plays at no other table."""
        master = Spec("master", seconds=seconds)
        job = self.engine.threads("master").submit(choose_or_fall_back, master, view)
        return asyncio.wrap_future(job)

"""Runs jobs on this computer's cores, in worker processes that never outlive their parent."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

from splendor.cores import usable_cores
from splendor.waiting import result_of

J = TypeVar("J")
R = TypeVar("R")

_JOBS_AHEAD = 16
"""This many jobs are queued for each worker, so that one long game does not leave others idle."""
_SAFE_PATH = "PYTHONSAFEPATH"


Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like `map`, a mapper runs a function on each job and gives the results in order."""


@contextmanager
def on_cores(workers: int) -> Iterator[Mapper]:
    """Yields a mapper with this many workers, or one a core for 0. One worker is this process."""
    workers = workers or usable_cores()
    if workers == 1:
        yield map
    else:
        with closing(Pool(workers)) as pool:
            yield pool.run_all


class Pool:
    """A pool of worker processes. They keep their state, such as started bots, until it closes."""

    def __init__(self, workers: int) -> None:
        spawn = multiprocessing.get_context("spawn")  # Numba is not safe across a fork.
        workers = min(workers, 61) if os.name == "nt" else workers  # Windows takes no more.
        self._workers, self._pipes = workers, spawn.Pipe(duplex=False)
        arguments = self._pipes[0], os.environ.get(_SAFE_PATH)
        with _ignoring_current_folder():  # This starts Python's resource tracker.
            self._executor = ProcessPoolExecutor(workers, spawn, _begin_work, arguments)
        self._is_idle = True

    def run_all(self, work: Callable[[J], R], jobs: Iterable[J]) -> Iterator[R]:
        """Yields the result of each job, in the order of the jobs."""
        jobs, submit, self._is_idle = iter(jobs), self._submit, False
        try:
            pending = deque(submit(work, job) for job in islice(jobs, _JOBS_AHEAD * self._workers))
            while pending:
                yield result_of(pending.popleft())
                pending.extend(submit(work, job) for job in islice(jobs, 1))
        except BrokenExecutor:
            message = "A worker process was killed, perhaps for lack of memory."
            raise BrokenExecutor(message) from None
        self._is_idle = True

    def close(self) -> None:
        """Stops the workers, and any job that is under way."""
        theirs, ours = self._pipes
        with theirs, self._executor, ours:
            if self._is_idle:
                self._executor.shutdown()

    def _submit(self, work: Callable[[J], R], job: J) -> Future[R]:
        with _deferring_ctrl_c(), _ignoring_current_folder():  # This may start a worker.
            return self._executor.submit(work, job)


@contextmanager
def _ignoring_current_folder() -> Iterator[None]:
    """Keeps a new worker from running a file such as ./random.py in place of Python's module."""
    before = os.environ.get(_SAFE_PATH)
    _set_safe_path("1")
    try:
        yield
    finally:
        _set_safe_path(before)


def _set_safe_path(value: str | None) -> None:
    os.environ[_SAFE_PATH] = value or ""
    if value is None:
        del os.environ[_SAFE_PATH]


@contextmanager
def _deferring_ctrl_c() -> Iterator[None]:
    """Delays Ctrl-C until the block ends. A child started in it ignores Ctrl-C as it starts up."""
    received: list[int] = []  # The signal may arrive on another thread, which does not block it.
    handler = signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    _block_ctrl_c(True)
    try:
        yield
    finally:
        _block_ctrl_c(False)
        signal.signal(signal.SIGINT, handler)
        if received:
            signal.raise_signal(signal.SIGINT)


def _block_ctrl_c(blocked: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK, [signal.SIGINT])


def _begin_work(parent_pipe: Any, safe_path: str | None) -> None:
    """Sets up a worker, which exits when the pipe from its parent closes."""

    def watch() -> None:
        wait([parent_pipe])
        os._exit(1)

    signal.signal(signal.SIGINT, lambda *_: None)  # Unlike SIG_IGN, bots do not inherit this.
    _block_ctrl_c(False)
    _set_safe_path(safe_path)  # Bots get the user's own setting.
    Thread(target=watch, daemon=True).start()

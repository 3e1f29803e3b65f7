"""Playing jobs on this computer's cores, in workers that never outlive the match."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

J = TypeVar("J")
R = TypeVar("R")

_JOBS_AHEAD = 16
"""For each worker, so that one long game does not leave the others idle."""


def run_all(work: Callable[[J], R], jobs: Iterable[J], workers: int) -> Generator[R, None, None]:
    """In the jobs' order, however many workers there are. Closing this ends the games under way."""
    jobs = iter(jobs)
    spawn = multiprocessing.get_context("spawn")  # Numba is not safe across a fork.
    parent_pipe, our_end = spawn.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, spawn, _begin_work, (parent_pipe,))
    with parent_pipe, pool, our_end:
        with _ignoring_ctrl_c():  # Workers inherit that, until they can see to it themselves.
            pending = deque(pool.submit(work, job) for job in islice(jobs, _JOBS_AHEAD * workers))
        while pending:
            try:
                yield pending.popleft().result()
            except BrokenExecutor:
                raise BrokenExecutor(
                    "A worker process was killed, perhaps for lack of memory."
                ) from None
            pending.extend(pool.submit(work, job) for job in islice(jobs, 1))
        pool.shutdown()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _begin_work(parent_pipe: Any) -> None:
    """The pipe closes when the match stops, even if its process is killed outright."""

    def watch() -> None:
        wait([parent_pipe])
        os._exit(1)

    signal.signal(signal.SIGINT, lambda *_: None)  # Unlike SIG_IGN, bots do not inherit this.
    Thread(target=watch, daemon=True).start()

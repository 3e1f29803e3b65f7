"""Waits that Ctrl-C can end. On Windows before Python 3.14, a blocked thread does not notice it."""

import time
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.2


def result_of(future: Future[T]) -> T:
    while not future.done():
        wait([future], _SLICE_SECONDS)
    return future.result()


def next_from(queue: SimpleQueue[T], seconds: float) -> T:
    """Raises `Empty` once the time is up."""
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > _SLICE_SECONDS:
        with suppress(Empty):
            return queue.get(timeout=_SLICE_SECONDS)
    return queue.get(timeout=max(0, left))

"""Waits in short slices, because on Windows before Python 3.14 a long wait ignores Ctrl-C."""

from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")

_SLICE_SECONDS = 0.2


def result_of(future: Future[T]) -> T:
    while not future.done():
        wait([future], _SLICE_SECONDS)
    return future.result()

"""A timer wheel: all that falls due within one tick shares one waking of the process."""

import asyncio
from collections.abc import Callable
from time import monotonic

TICK_SECONDS = 0.25


class Timers:
    def __init__(self) -> None:
        self.resume_from(0)
        self._due: dict[int, list[Callable[[], object]]] = {}

    def uptime(self) -> float:
        """For how many seconds a server has run on this database. Game clocks go by it."""
        return round(self._resumed_from + (monotonic() - self._resumed_at) * self._runs, 3)

    def resume_from(self, uptime: float, runs: bool = True) -> None:
        self._resumed_from, self._resumed_at, self._runs = uptime, monotonic(), runs

    def after(self, seconds: float, callback: Callable[[], object]) -> None:
        """On the nearest tick. There is no cancelling: the callback checks if it is wanted."""
        loop = asyncio.get_running_loop()
        tick = round((loop.time() + max(seconds, TICK_SECONDS)) / TICK_SECONDS)
        if tick not in self._due:
            self._due[tick] = []
            loop.call_at(tick * TICK_SECONDS, self._run, tick)
        self._due[tick].append(callback)

    def _run(self, tick: int) -> None:
        for callback in self._due.pop(tick):
            try:
                callback()
            except Exception as error:  # The others are still due.
                context = {"message": "A timer failed.", "exception": error}
                asyncio.get_running_loop().call_exception_handler(context)

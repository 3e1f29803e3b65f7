"""The server's uptime, and coarse timers that wake the process at most once in each tick."""

import asyncio
from collections.abc import Callable
from time import monotonic

TICK_SECONDS = 0.25
LONGEST_GAP_SECONDS = 3 * TICK_SECONDS
"""If the uptime is not read for longer than this, the process was suspended or stuck."""


class Timers:
    def __init__(self, is_stalled: Callable[[], bool]) -> None:
        self._is_stalled, self._runs = is_stalled, False
        self._uptime, self._last_read = 0.0, monotonic()
        self._due: dict[int, list[Callable[[], object]]] = {}

    def uptime(self) -> float:
        """Returns the seconds for which a server on this database has been able to take moves.

        Game clocks go by it, so they stop while the server is down, suspended or unable to write.
        """
        now = monotonic()
        gap, self._last_read = now - self._last_read, now
        if self._runs and gap <= LONGEST_GAP_SECONDS and not self._is_stalled():
            self._uptime += gap
        return round(self._uptime, 3)

    def resume_from(self, uptime: float, runs: bool) -> None:
        """Sets the uptime to its stored value. It advances from there only if `runs` is true."""
        self._uptime, self._last_read, self._runs = uptime, monotonic(), runs
        if runs:
            self._read_each_tick()

    def _read_each_tick(self) -> None:
        self.uptime()
        self.after(TICK_SECONDS, self._read_each_tick)

    def after(self, seconds: float, callback: Callable[[], object]) -> None:
        """Calls `callback` on the nearest tick. It cannot be cancelled."""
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

"""Notices when a player runs out of time, even at a table that is not in memory.

What then happens to their seat is decided by `CheckTimeout`, in `actions/ending.py`.
"""

import asyncio
import heapq
import math
from contextlib import suppress

from splendor.server.infra.errors import Damaged, DiskTrouble, NotFound, Refused
from splendor.server.infra.timers import TICK_SECONDS, Timers
from splendor.server.tables.actions.ending import CheckTimeout
from splendor.server.tables.executor import Executor
from splendor.server.tables.live import LiveTable
from splendor.server.tables.store import ClockStore
from splendor.server.tables.table import Table

SAVE_SECONDS = 5
"""How often the uptime is stored while a clock runs. A crash gives back no more than this."""
_RETRY_SECONDS = 2


class Timeouts:
    def __init__(self, executor: Executor, store: ClockStore, timers: Timers) -> None:
        self._executor, self._store, self._timers = executor, store, timers
        self._deadlines: dict[str, float] = {}
        self._checks: list[tuple[float, str]] = []
        """A heap of the times at which to check a table. Each table has a check no later than its
        deadline, so most moves need not add one."""
        self._next_check: dict[str, float] = {}
        self._task: asyncio.Task[None] | None = None
        self._runs = False
        executor.listeners.append(self._follow)

    async def start(self, runs: bool) -> None:
        """Loads the stored deadlines. If `runs` is false, the uptime stands still."""
        with suppress(DiskTrouble):
            self._timers.resume_from(await self._store.uptime(), runs)
            self._runs = runs
            for id, deadline in await self._store.deadlines():
                self._expect(id, deadline)

    async def stop(self) -> None:
        self._executor.listeners.remove(self._follow)
        if self._task:
            self._task.cancel()
        if self._runs:  # The time of a move goes by the uptime too, also where no clock runs.
            with suppress(DiskTrouble):
                await self.save()

    async def save(self) -> None:
        await self._store.save_uptime(self._timers.uptime())

    async def check(self) -> None:
        """Times out every player whose deadline has passed."""
        now, due = self._timers.uptime(), []
        while self._checks and self._checks[0][0] <= now:
            moment, id = heapq.heappop(self._checks)
            if self._next_check.get(id) == moment:
                del self._next_check[id]
                if self._deadlines.get(id, math.inf) <= now:
                    due.append(id)
                elif id in self._deadlines:
                    self._expect(id, self._deadlines[id])
        await asyncio.gather(*map(self._time_out, due))

    def _follow(self, _: Table, live: LiveTable) -> None:
        if live.is_closed or (deadline := live.table.deadline) is None:
            self._deadlines.pop(live.table.id, None)
        else:
            self._expect(live.table.id, deadline)

    def _expect(self, id: str, deadline: float) -> None:
        self._deadlines[id] = deadline
        if deadline < self._next_check.get(id, math.inf):
            self._next_check[id] = deadline
            heapq.heappush(self._checks, (deadline, id))
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._watch(self._timers.uptime()))

    async def _watch(self, saved: float) -> None:
        while self._deadlines:
            await asyncio.sleep(TICK_SECONDS)
            await self.check()
            if self._store.is_stalled or self._timers.uptime() - saved >= SAVE_SECONDS:
                saved = self._timers.uptime()
                try:
                    await self.save()
                except DiskTrouble:
                    await asyncio.sleep(_RETRY_SECONDS)

    async def _time_out(self, id: str) -> None:
        try:
            live = await self._executor.execute(id, CheckTimeout())
            self._follow(live.table, live)
        except (NotFound, Damaged):
            self._deadlines.pop(id, None)
        except Refused:
            self._expect(id, self._timers.uptime() + _RETRY_SECONDS)

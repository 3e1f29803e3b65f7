"""Which tables are in memory: each is loaded once, and leaves when nobody uses it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from splendor.server.errors import NotFound
from splendor.server.limits import Limits
from splendor.server.live.live_table import LiveTable
from splendor.server.live.timers import Timers
from splendor.server.storage.tables import TableStore, replay
from splendor.server.tables.table import Table


class Registry:
    def __init__(self, store: TableStore, timers: Timers, limits: Limits) -> None:
        self.tables: dict[str, LiveTable] = {}
        self.on_change: Callable[[LiveTable], object] = lambda _: None
        """Called when a table comes into memory, and after each of its changes."""
        self._store, self._timers, self._limits = store, timers, limits
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._loader = ThreadPoolExecutor(1, "load")
        self._weight = 0
        """As last counted, with the tables that have come since."""

    def start(self) -> None:
        self._evict()
        self._timers.after(self._limits.idle_seconds / 12, self.start)

    def close(self) -> None:
        self._loader.shutdown(wait=False, cancel_futures=True)

    async def find(self, id: str) -> LiveTable:
        while id not in self.tables:
            if id not in self._loading:  # Of two loads, the slower could bring an old version.
                self._loading[id] = asyncio.create_task(self._load(id))
            await asyncio.shield(self._loading[id])
        live = self.tables[id]
        live.last_used = time.monotonic()
        return live

    async def prepare(self, make: Callable[[], Table]) -> LiveTable:
        """Off the event loop, since a long game takes a while to replay and to render."""
        job = self._loader.submit(lambda: LiveTable(make(), self._timers))
        return await asyncio.wrap_future(job)

    def add(self, live: LiveTable) -> LiveTable:
        """A request that came first may have loaded the same table; then that one stays."""
        if self._weight > self._limits.steps_in_memory:
            self._evict()
        self._weight += live.weight
        live = self.tables.setdefault(live.table.id, live)
        self.on_change(live)
        return live

    def remove(self, live: LiveTable) -> None:
        live.is_closed = True
        del self.tables[live.table.id]

    async def _load(self, id: str) -> None:
        try:
            history = await self._store.history(id)
            if not history:
                raise NotFound("There is no such table; it may have been deleted.")
            self.add(await self.prepare(lambda: replay(id, history)))
        finally:
            del self._loading[id]

    def _evict(self) -> None:
        """Of the tables that nobody uses: the stale ones, and the stalest while memory is short."""
        long_ago = time.monotonic() - self._limits.idle_seconds
        unused = [live for live in self.tables.values() if not live.in_use]
        self._weight = sum(live.weight for live in unused)
        for live in sorted(unused, key=lambda live: live.last_used):
            if self._weight <= self._limits.steps_in_memory and live.last_used >= long_ago:
                break
            self.remove(live)
            self._weight -= live.weight

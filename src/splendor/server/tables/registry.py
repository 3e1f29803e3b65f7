"""Keeps tables in memory. Each is loaded once, and is dropped when nobody uses it."""

import asyncio
import time
from collections.abc import Callable, Iterable
from functools import partial

from splendor.messages import Message
from splendor.server.infra.errors import NotFound
from splendor.server.infra.limits import Limits
from splendor.server.infra.timers import Timers
from splendor.server.infra.workers import threads
from splendor.server.players.results import Ruling
from splendor.server.tables.live import LiveTable
from splendor.server.tables.store import TableStore, replay
from splendor.server.tables.table import Table


class Registry:
    def __init__(self, store: TableStore, timers: Timers, limits: Limits) -> None:
        self.tables: dict[str, LiveTable] = {}
        self.on_change: Callable[[LiveTable], object] = lambda _: None
        """It is called when a table comes into memory, and after each of its changes."""
        self.on_load: Callable[[Table], object] = lambda _: None
        """It is called when a table comes into memory, before anybody is shown it."""
        self._store, self._timers, self._limits = store, timers, limits
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._loader = threads("load")
        self._weight = 0
        """The weight of the unused tables when it was last counted, plus those added since."""
        self._reloads = 0

    def start(self) -> None:
        self._evict()
        self._timers.after(self._limits.idle_seconds / 12, self.start)

    def close(self) -> None:
        self._loader.shutdown(wait=False, cancel_futures=True)

    async def find(self, id: str) -> LiveTable:
        while id not in self.tables:
            await asyncio.shield(self._start_loading(id))
        live = self.tables[id]
        live.last_used = time.monotonic()
        return live

    async def prepare(self, make: Callable[[], Table]) -> LiveTable:
        """Makes a table on a thread, since a long game takes a while to replay and render."""
        job = self._loader.submit(lambda: LiveTable(make(), self._timers))
        return await asyncio.wrap_future(job)

    def add(self, live: LiveTable) -> LiveTable:
        """Returns the table in memory, which is an earlier one if a request loaded it first."""
        if self._weight > self._limits.steps_in_memory:
            self._evict()
        self._weight += live.weight
        live = self.tables.setdefault(live.table.id, live)
        self.on_load(live.table)
        self.on_change(live)
        return live

    def remove(self, live: LiveTable) -> None:
        if not live.is_closed:
            live.is_closed = True
            del self.tables[live.table.id]

    def reload(self, ids: Iterable[str]) -> None:
        """Drops tables that have changed on disk, so that they are read again when next needed."""
        self._reloads += 1
        for live in filter(None, map(self.tables.get, ids)):
            self.remove(live)
            live.disconnect()
            if live.table.bot_to_move:  # Its bot goes on, even if nobody asks for the table.
                self._start_loading(live.table.id).add_done_callback(_ignore_refusal)

    def _start_loading(self, id: str) -> asyncio.Task[None]:
        if id not in self._loading:  # Of two loads, the slower could bring an old version.
            self._loading[id] = asyncio.create_task(self._load(id))
        return self._loading[id]

    async def _load(self, id: str) -> None:
        try:
            reloads, stored = self._reloads, await self._stored(id)
            live = await self.prepare(partial(_rebuilt, id, *stored))
            while reloads != self._reloads:  # The table may have changed on disk meanwhile.
                reloads, latest = self._reloads, await self._stored(id)
                if latest != stored:
                    live, stored = await self.prepare(partial(_rebuilt, id, *latest)), latest
            self.add(live)
        finally:
            del self._loading[id]

    async def _stored(self, id: str) -> tuple[list[object], Ruling | None]:
        if not (history := await self._store.history(id)):
            raise NotFound(Message("tables.gone"))
        return history, (await self._store.rulings.of([id])).get(id)

    def _evict(self) -> None:
        """Drops unused tables that have long been idle, and more while memory is short."""
        long_ago = time.monotonic() - self._limits.idle_seconds
        unused = [live for live in self.tables.values() if not live.in_use]
        self._weight = sum(live.weight for live in unused)
        for live in sorted(unused, key=lambda live: live.last_used):
            if self._weight <= self._limits.steps_in_memory and live.last_used >= long_ago:
                break
            self.remove(live)
            self._weight -= live.weight


def _rebuilt(id: str, history: list[object], ruling: Ruling | None) -> Table:
    table = replay(id, history)
    table.ruling = ruling
    return table


def _ignore_refusal(loading: asyncio.Task[None]) -> None:
    if not loading.cancelled():
        loading.exception()

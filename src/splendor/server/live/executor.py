"""Carrying out a command: decide it, store its events, and only then send the new table."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.status import WS_1012_SERVICE_RESTART

from splendor.server.errors import StaleWrite
from splendor.server.live.batching import Batcher
from splendor.server.live.live_table import LiveTable
from splendor.server.live.registry import Registry
from splendor.server.live.watcher import GONE
from splendor.server.storage.tables import TableStore
from splendor.server.tables.commands import Command
from splendor.server.tables.decide import decide
from splendor.server.tables.events import Moved
from splendor.server.tables.table import Table


class Executor:
    def __init__(self, registry: Registry, store: TableStore) -> None:
        self._registry, self._store = registry, store
        self._batcher = Batcher()
        self.last_change = 0.0
        self.on_end: Callable[[Table], object] = lambda _: None

    async def execute(self, id: str, command: Command) -> LiveTable:
        """If this raises, nothing has changed."""
        async with self.locked(id) as live:
            await self.commit(live, command)
        return live

    @asynccontextmanager
    async def locked(self, id: str) -> AsyncIterator[LiveTable]:
        """A table takes one command at a time."""
        while True:  # One that was closed meanwhile is deleted, or must be loaded again.
            live = await self._registry.find(id)
            live.pending += 1
            try:
                async with live.lock:
                    if not live.is_closed:
                        yield live
                        return
            finally:
                live.pending -= 1

    async def commit(self, live: LiveTable, command: Command) -> None:
        """The caller holds the table's lock."""
        await self._batcher.wait(live.last_changed)
        events, table = decide(live.table, command)
        if not table.members:
            await self._delete(live)
        elif events:
            try:
                await self._store.append(live.table, events, table)
            except StaleWrite:
                self._reload(live)
                raise
            live.publish(table, only_moved=len(events) == 1 and isinstance(events[0], Moved))
            self._registry.on_change(live)
            self.last_change = live.last_changed
            if table.game.over:
                self.on_end(table)

    async def _delete(self, live: LiveTable) -> None:
        await self._store.delete(live.table)
        self._registry.remove(live)
        for watcher in live.watchers:
            watcher.socket.send(GONE)
            watcher.socket.close()

    def _reload(self, live: LiveTable) -> None:
        """The disk is ahead of memory. Whoever asks next gets the table from there."""
        self._registry.remove(live)
        for watcher in live.watchers:
            watcher.socket.close(WS_1012_SERVICE_RESTART)

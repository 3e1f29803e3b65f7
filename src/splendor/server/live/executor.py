"""Carrying out a command: decide it, store its events, and only then send the new table."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from splendor.server.errors import StaleWrite
from splendor.server.live.batching import Batcher
from splendor.server.live.live_table import LiveTable
from splendor.server.live.registry import Registry
from splendor.server.live.watcher import GONE
from splendor.server.storage.tables import TableStore
from splendor.server.tables.commands import CheckFlag, Command
from splendor.server.tables.decide import decide
from splendor.server.tables.events import Moved
from splendor.server.tables.renaming import Renaming
from splendor.server.tables.table import Table


class Executor:
    def __init__(self, registry: Registry, store: TableStore, uptime: Callable[[], float]) -> None:
        self._registry, self._store, self._uptime = registry, store, uptime
        self._batcher = Batcher()
        self.last_change = 0.0
        self.listeners: list[Callable[[Table, LiveTable], object]] = []
        """Told of each change: the table before it, and the one that it was made to or deleted."""

    async def execute(self, id: str, command: Command) -> LiveTable:
        """If this raises, the command has changed nothing."""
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
        now = self._uptime()  # Before the wait, which is not the player's time.
        await self._batcher.wait(live.last_changed)
        if live.table.deadline is not None and now >= live.table.deadline:
            await self._carry_out(live, CheckFlag(), now)  # The timer may be late.
        await self._carry_out(live, command, now)

    async def rename(self, id: str, renaming: Renaming) -> None:
        async with self.locked(id) as live:
            if await self._store.rename(live.table, renaming):
                self._registry.reload([id])

    async def _carry_out(self, live: LiveTable, command: Command, now: float) -> None:
        before, (events, table) = live.table, decide(live.table, command, now)
        try:
            if not table.members:
                await self._delete(live)
            elif events:
                await self._store.append(live.table, events, table)
        except StaleWrite:
            if not live.is_closed:
                self._registry.reload([live.table.id])
            raise
        if events and table.members:
            live.publish(table, only_moved=len(events) == 1 and isinstance(events[0], Moved))
            self._registry.on_change(live)
            self.last_change = live.last_changed
        for listener in self.listeners if events else ():
            listener(before, live)

    async def _delete(self, live: LiveTable) -> None:
        await self._store.delete(live.table)
        self._registry.remove(live)
        for watcher in live.watchers:
            watcher.socket.send(GONE)
            watcher.socket.close()

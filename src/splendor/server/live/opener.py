"""Adding new tables, within the limits."""

import asyncio
from contextlib import nullcontext, suppress

from msgspec.structs import replace

from splendor.server.errors import Damaged, NotFound, TooMany
from splendor.server.limits import Limits, Throttle
from splendor.server.live.executor import Executor
from splendor.server.live.live_table import LiveTable
from splendor.server.live.registry import Registry
from splendor.server.storage.tables import TableStore
from splendor.server.tables.commands import LinkRematch, RevealDeal
from splendor.server.tables.events import Opened
from splendor.server.tables.fold import opened_table
from splendor.server.tables.opening import new_id, rematch_of


class Opener:
    def __init__(
        self, registry: Registry, executor: Executor, store: TableStore, limits: Limits
    ) -> None:
        self._registry, self._executor, self._store = registry, executor, store
        self._limits, self._throttle = limits, Throttle(limits.address_new_tables)
        self._solo_lock = asyncio.Lock()

    async def open(self, opened: Opened, address: str) -> LiveTable:
        await self._require_room(opened, address)
        id = new_id()
        live = await self._registry.prepare(lambda: opened_table(id, opened))
        # Of two tables with one deal that come together, only one may be the first attempt.
        async with self._solo_lock if live.table.challenge else nullcontext():
            if await self._reveal_deal(live) and opened.origin == "shuffle":
                opened = replace(opened, origin="retry")
                live = await self._registry.prepare(lambda: opened_table(id, opened))
            await self._store.create(live.table, opened)
        return self._registry.add(live)

    async def rematch(self, id: str, address: str) -> LiveTable:
        """Friends all get one table."""
        async with self._executor.locked(id) as old:
            if old.table.rematch:
                with suppress(NotFound):
                    return await self._registry.find(old.table.rematch)
            new = await self.open(rematch_of(old.table), address)
            await self._executor.commit(old, LinkRematch(new.table.id))
        return new

    async def _require_room(self, opened: Opened, address: str) -> None:
        if not self._throttle.allows(address):
            raise TooMany("Too many new tables at once; wait a moment.")
        listed, stored = await self._store.count(opened.host)
        if listed >= self._limits.visitor_tables:
            raise TooMany(f"One player can keep {listed:,} games; delete some to start another.")
        if stored >= self._limits.server_tables:
            raise TooMany("This server has no room for another table.")

    async def _reveal_deal(self, new: LiveTable) -> bool:
        """Whether the player has met its deal before. A first go still in play is then a retry."""
        table = new.table
        first = table.challenge and await self._store.first_table(table.host, table.game.deal)
        if first:
            with suppress(NotFound, Damaged):
                await self._executor.execute(first, RevealDeal())
        return bool(first)

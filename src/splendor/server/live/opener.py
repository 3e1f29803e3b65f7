"""Adding new tables, within the limits."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress

from msgspec.structs import replace

from splendor.server.errors import Damaged, NotFound, TooMany
from splendor.server.limits import Limits, Throttle
from splendor.server.live.executor import Executor
from splendor.server.live.live_table import LiveTable
from splendor.server.live.registry import Registry
from splendor.server.players.identity import Visitor
from splendor.server.storage.tables import TableStore
from splendor.server.tables.commands import Join, LinkRematch, RevealDeal, Sit
from splendor.server.tables.events import Opened
from splendor.server.tables.fold import opened_table
from splendor.server.tables.opening import new_holder, new_id
from splendor.server.tables.table import Table


class Opener:
    def __init__(
        self, registry: Registry, executor: Executor, store: TableStore, limits: Limits
    ) -> None:
        self._registry, self._executor, self._store = registry, executor, store
        self._limits, self._throttle = limits, Throttle(limits.address_new_tables)
        self._solo_lock = asyncio.Lock()
        self.on_invitation: Callable[[Table], object] = lambda _: None
        """Called with a rematch that another than its asker starts."""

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

    async def rematch(
        self,
        id: str,
        asker: Visitor,
        address: str,
        make: Callable[[Table], Awaitable[Opened]],
        name: str | None = None,
    ) -> LiveTable:
        """A table has one, however many ask. To ask is to join it."""
        async with self._executor.locked(id) as old:
            if old.table.rematch:
                with suppress(NotFound, Damaged):
                    return await self._join(old.table, old.table.rematch, asker, name)
            new = await self.open(await make(old.table), address)
            await self._executor.commit(old, LinkRematch(new.table.id))
        if 0 in new.table.invited:
            self.on_invitation(new.table)
        return new

    async def _join(self, old: Table, id: str, asker: Visitor, name: str | None) -> LiveTable:
        """One who declined gets a seat again, if there is still one."""
        async with self._executor.locked(id) as new:
            seats = old.seats_held_by(asker)
            if new.table.seats_held_by(asker):
                await self._executor.commit(new, Join(asker))
            elif seats and new.table.status == "waiting":
                name = name or old.left_by(seats[0]) or old.game.names[seats[0]]
                await self._executor.commit(new, Sit(new_holder(asker), name))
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
                # A finished table's lock may be held by its rematch, which waits for ours.
                if not (await self._registry.find(first)).table.game.over:
                    await self._executor.execute(first, RevealDeal())
        return bool(first)

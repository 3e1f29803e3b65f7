"""Players' own names, of which no two have one `likeness`."""

import asyncio

from splendor.server.errors import Conflict, Invalid
from splendor.server.players.identity import Visitor
from splendor.server.storage.players import PlayerStore
from splendor.server.tables.names import checked_name, distinct_name, likeness

ERASED = "Former player"


class Names:
    def __init__(self, store: PlayerStore) -> None:
        self._store, self._lock = store, asyncio.Lock()

    async def rename(self, visitor: Visitor, typed: str) -> str:
        name = checked_name(typed)
        if likeness(name) == likeness(ERASED):
            raise Invalid("That name is kept for players who have gone.")
        async with self._lock:
            if (await self._store.with_name_like(name)).keys() - {visitor}:
                raise Conflict("Another player has that name.")
            await self._store.set_name(visitor, name)
        return name

    async def own_or(self, visitor: Visitor, typed: str) -> str:
        """One who has no name yet gets this one, with a number if it is taken."""
        async with self._lock:
            if known := (await self._store.people([visitor])).get(visitor):
                return known["name"]
            wanted, taken = checked_name(typed), [ERASED]
            while await self._store.with_name_like(name := distinct_name(wanted, taken)):
                taken.append(name)
            await self._store.set_name(visitor, name)
        return name

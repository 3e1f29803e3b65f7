"""Players' own names, which may not look like another player's."""

import asyncio

from splendor.server.errors import Conflict, Invalid
from splendor.server.players.identity import Visitor
from splendor.server.storage.players import PlayerStore
from splendor.server.tables.names import checked_name, distinct_name, looks_like_any

ERASED = "Former player"


class Names:
    def __init__(self, store: PlayerStore) -> None:
        self._store, self._lock = store, asyncio.Lock()

    async def rename(self, visitor: Visitor, typed: str) -> str:
        name = checked_name(typed)
        if looks_like_any(name, [ERASED]):
            raise Invalid("That name is kept for players who have gone.")
        async with self._lock:
            names = await self._names()
            # An earlier release allowed names that look alike, and their players may keep them.
            is_new = name != names.pop(visitor, None)
            if is_new and await asyncio.to_thread(looks_like_any, name, names.values()):
                raise Conflict("Another player has that name, or one that looks like it.")
            await self._store.set_name(visitor, name)
        return name

    async def own_or(self, visitor: Visitor, typed: str) -> str:
        """Returns the player's name. One who has none gets this one, numbered if it is taken."""
        async with self._lock:
            if known := (await self._store.people([visitor])).get(visitor):
                return known["name"]
            wanted, taken = checked_name(typed), [ERASED, *(await self._names()).values()]
            name = await asyncio.to_thread(distinct_name, wanted, taken)
            await self._store.set_name(visitor, name)
        return name

    async def _names(self) -> dict[Visitor, str]:
        """Returns every player's name. The stored `likeness` finds only some look-alikes."""
        return {visitor: one["name"] for visitor, one in (await self._store.everyone()).items()}

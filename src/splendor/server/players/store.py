"""Players' names, devices and keys."""

import asyncio
import time
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from splendor.messages import Message
from splendor.server.infra.database import Database, Statement
from splendor.server.infra.errors import Conflict, Invalid
from splendor.server.players.identity import (
    Caller,
    Device,
    KeyKind,
    Person,
    Visitor,
    key_hash,
    random_letters,
)
from splendor.server.players.names import (
    checked_name,
    distinct_name,
    hashes_of,
    likeness,
    looks_like_any,
)

_NAME = """INSERT INTO players VALUES (?1, ?2, ?3, ?4)
    ON CONFLICT (visitor) DO UPDATE SET name = ?3, likeness = ?4"""

ERASED = "Former player"


class StoredDevice(NamedTuple):
    device: Device
    id: str
    browser: str | None
    system: str | None
    added: float
    subscription: str | None


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def people(self, visitors: Iterable[Visitor]) -> dict[Visitor, Person]:
        """Returns the public id and the name of each of these visitors who has a name."""
        source = "FROM players WHERE visitor IN (SELECT value FROM json_each(?))"
        return await self._people(source, msgspec.json.encode([*visitors]).decode())

    async def everyone(self) -> dict[Visitor, Person]:
        return await self._people("FROM players")

    async def with_id(self, id: str) -> dict[Visitor, Person]:
        return await self._people("FROM players WHERE id = ?", id)

    async def with_name_like(self, name: str) -> dict[Visitor, Person]:
        return await self._people("FROM players WHERE likeness = ?", likeness(name))

    async def set_name(self, visitor: Visitor, name: str) -> None:
        await self._database.write((_NAME, (visitor, random_letters(10), name, likeness(name))))

    async def reserved_names(self) -> set[str]:
        """Returns the hashes of the names of players who were removed by the host."""
        return {hash for (hash,) in await self._database.read("SELECT hash FROM reserved_names")}

    async def owners(self) -> dict[Device, Visitor]:
        source = "FROM devices WHERE device != visitor"
        return dict(await self._database.read_many(("device", "visitor"), source))

    async def devices(self, visitor: Visitor) -> list[StoredDevice]:
        query = f"SELECT {', '.join(StoredDevice._fields)} FROM devices WHERE visitor = ?"
        rows = await self._database.read(f"{query} ORDER BY added", visitor)
        return [StoredDevice(*row) for row in rows]

    async def subscribe(self, caller: Caller, subscription: str | None) -> None:
        update = "UPDATE devices SET subscription = ? WHERE device = ?"
        await self._database.write(listing(caller), (update, (subscription, caller.device)))

    async def unsubscribe(self, device: Device, subscription: str) -> None:
        update = "UPDATE devices SET subscription = NULL WHERE device = ? AND subscription = ?"
        await self._database.write((update, (device, subscription)))

    async def describe(self, caller: Caller) -> None:
        """Notes the browser and system of the caller's device, if it is on a list."""
        update = "UPDATE devices SET browser = ?, system = ? WHERE device = ?"
        await self._database.write((update, (caller.browser, caller.system, caller.device)))

    async def set_key(self, caller: Caller, kind: KeyKind, key: str, expires: float | None) -> None:
        """Stores a key in place of the player's others of its kind."""
        await self._database.write(listing(caller), *_only_key(caller.visitor, kind, key, expires))

    async def set_recovery_key(self, visitor: Visitor, key: str) -> None:
        """Gives a key to a player who has lost their device, and lists that device for removal."""
        lost = [] if await self.devices(visitor) else [listing(Caller(visitor, Device(visitor)))]
        await self._database.write(*lost, *_only_key(visitor, "recovery", key, None))

    async def has_recovery_key(self, visitor: Visitor) -> bool:
        query = "SELECT 1 FROM keys WHERE visitor = ? AND kind = 'recovery'"
        return bool(await self._database.read(query, visitor))

    async def key_owner(self, key: str) -> tuple[Visitor, KeyKind] | None:
        query = "SELECT visitor, kind FROM keys WHERE hash = ? AND coalesce(expires > ?, 1)"
        return next(iter(await self._database.read(query, key_hash(key), time.time())), None)

    async def is_retired(self, visitor: Visitor) -> bool:
        return bool(await self._database.read("SELECT 1 FROM retired WHERE visitor = ?", visitor))

    async def erased_among(self, visitors: Iterable[Visitor]) -> list[Visitor]:
        source = "FROM retired JOIN json_each(?) ON value = visitor WHERE successor IS NULL"
        listed = msgspec.json.encode([*visitors]).decode()
        return [one for (one,) in await self._database.read(f"SELECT visitor {source}", listed)]

    async def _people(self, source: str, *values: object) -> dict[Visitor, Person]:
        rows = await self._database.read_many(("visitor", "id", "name"), source, *values)
        return {visitor: {"id": id, "name": name} for visitor, id, name in rows if id and name}


def _only_key(visitor: Visitor, kind: KeyKind, key: str, expires: float | None) -> list[Statement]:
    return [
        ("DELETE FROM keys WHERE visitor = ? AND kind = ?", (visitor, kind)),
        ("INSERT INTO keys VALUES (?, ?, ?, ?)", (visitor, kind, key_hash(key), expires)),
    ]


def listing(caller: Caller) -> Statement:
    """Returns the statement that puts the caller's device on their list, if it is not there."""
    row = caller.device, caller.visitor, random_letters(10), caller.browser, caller.system
    return "INSERT OR IGNORE INTO devices VALUES (?, ?, ?, ?, ?, ?, NULL)", (*row, time.time())


class Names:
    def __init__(self, store: PlayerStore) -> None:
        self._store, self._lock = store, asyncio.Lock()

    async def rename(self, visitor: Visitor, typed: str, by_host: bool = False) -> str:
        name = checked_name(typed)
        if looks_like_any(name, [ERASED]):
            raise Invalid(Message("players.name_reserved"))
        async with self._lock:
            names = await self._names()
            # An earlier release allowed names that look alike, and their players may keep them.
            is_new = name != names.pop(visitor, None)
            if is_new and await asyncio.to_thread(looks_like_any, name, names.values()):
                raise Conflict(Message("players.name_taken"))
            if is_new and not by_host and hashes_of(name) & await self._store.reserved_names():
                raise Conflict(Message("moderation.name_is_reserved"))
            await self._store.set_name(visitor, name)
        return name

    async def own_or(self, visitor: Visitor, typed: str) -> str:
        """Returns the player's name. One who has none gets this one, numbered if it is taken."""
        async with self._lock:
            if known := (await self._store.people([visitor])).get(visitor):
                return known["name"]
            wanted, taken = checked_name(typed), [ERASED, *(await self._names()).values()]
            reserved = await self._store.reserved_names()
            name = await asyncio.to_thread(distinct_name, wanted, taken, reserved)
            await self._store.set_name(visitor, name)
        return name

    async def _names(self) -> dict[Visitor, str]:
        """Returns every player's name. The stored `likeness` finds only some look-alikes."""
        return {visitor: one["name"] for visitor, one in (await self._store.everyone()).items()}

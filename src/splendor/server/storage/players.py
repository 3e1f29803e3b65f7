"""Players' names, devices and keys, and moving or erasing all that is stored under one."""

import time
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from splendor.server.players.devices import Caller
from splendor.server.players.identity import Device, Visitor
from splendor.server.players.keys import KeyKind, key_hash, random_letters
from splendor.server.schemas.club import Person
from splendor.server.storage.database import Database, Statement
from splendor.server.tables.names import likeness

_OWNED = "visitor_tables", "unlisted", "results", "seen_deals", "puzzle_tries"
_KEEP_RECOVERY = "UPDATE OR IGNORE keys SET visitor = ? WHERE visitor = ? AND kind = 'recovery'"
_NAME = """INSERT INTO players VALUES (?1, ?2, ?3, ?4)
    ON CONFLICT (visitor) DO UPDATE SET name = ?3, likeness = ?4"""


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
        """Those who have a name."""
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

    async def owners(self) -> dict[Device, Visitor]:
        source = "FROM devices WHERE device != visitor"
        return dict(await self._database.read_many(("device", "visitor"), source))

    async def devices(self, visitor: Visitor) -> list[StoredDevice]:
        query = f"SELECT {', '.join(StoredDevice._fields)} FROM devices WHERE visitor = ?"
        rows = await self._database.read(f"{query} ORDER BY added", visitor)
        return [StoredDevice(*row) for row in rows]

    async def subscribe(self, caller: Caller, subscription: str | None) -> None:
        update = "UPDATE devices SET subscription = ? WHERE device = ?"
        await self._database.write(_known(caller), (update, (subscription, caller.device)))

    async def unsubscribe(self, device: Device, subscription: str) -> None:
        update = "UPDATE devices SET subscription = NULL WHERE device = ? AND subscription = ?"
        await self._database.write((update, (device, subscription)))

    async def set_key(self, caller: Caller, kind: KeyKind, key: str, expires: float | None) -> None:
        """In place of the player's last of its kind."""
        await self._database.write(_known(caller), _keeping(caller.visitor, kind, key, expires))

    async def set_recovery_key(self, visitor: Visitor, key: str) -> None:
        """For a player who has no device at hand."""
        await self._database.write(_keeping(visitor, "recovery", key, None))

    async def has_recovery_key(self, visitor: Visitor) -> bool:
        query = "SELECT 1 FROM keys WHERE visitor = ? AND kind = 'recovery'"
        return bool(await self._database.read(query, visitor))

    async def key_owner(self, key: str) -> tuple[Visitor, KeyKind] | None:
        query = "SELECT visitor, kind FROM keys WHERE hash = ? AND coalesce(expires > ?, 1)"
        return next(iter(await self._database.read(query, key_hash(key), time.time())), None)

    async def use_key(self, key: str, caller: Caller, owner: Visitor) -> None:
        """The caller's devices become the owner's. `finish_merge` moves the rest."""
        statements = [_known(caller), ("DELETE FROM keys WHERE hash = ?", [key_hash(key)])]
        if (old := caller.visitor) != owner:
            statements += [
                ("UPDATE devices SET visitor = ? WHERE visitor = ?", (owner, old)),
                ("UPDATE OR IGNORE players SET visitor = ? WHERE visitor = ?", (owner, old)),
                (_KEEP_RECOVERY, (owner, old)),
                *_begun(old, owner),
            ]
        await self._database.write(*statements)

    async def detach(self, visitor: Visitor, heirs: dict[Device, Visitor], erases: bool) -> None:
        """Each device gets a row as a new visitor, since its hash may be this player's id."""
        statements = [_known(Caller(heir, device), "REPLACE") for device, heir in heirs.items()]
        statements += _begun(visitor, None) if erases else [_deleting("keys", visitor)]
        await self._database.write(*statements)

    async def next_merge(self) -> tuple[Visitor, Visitor | None] | None:
        """The oldest that is unfinished. Into nobody, it erases."""
        rows = await self._database.read("SELECT old, new FROM merges ORDER BY rowid LIMIT 1")
        return next(iter(rows), None)

    async def finish_merge(self, old: Visitor, new: Visitor | None, *also: Statement) -> None:
        """Rated results stay after erasing, with no name, since others' ratings rest on them."""
        statements: list[Statement] = []
        for table in _OWNED:
            if new:
                move = f"UPDATE OR IGNORE {table} SET visitor = ? WHERE visitor = ?"
                statements.append((move, (new, old)))
            unrated = " AND place IS NULL" * (table == "results")
            statements.append((f"DELETE FROM {table} WHERE visitor = ?{unrated}", [old]))
        await self._database.write(*statements, ("DELETE FROM merges WHERE old = ?", [old]), *also)

    async def _people(self, source: str, *values: object) -> dict[Visitor, Person]:
        rows = await self._database.read_many(("visitor", "id", "name"), source, *values)
        return {visitor: {"id": id, "name": name} for visitor, id, name in rows if id and name}


def _keeping(visitor: Visitor, kind: KeyKind, key: str, expires: float | None) -> Statement:
    return "REPLACE INTO keys VALUES (?, ?, ?, ?)", (visitor, kind, key_hash(key), expires)


def _known(caller: Caller, verb: str = "INSERT OR IGNORE") -> Statement:
    row = caller.device, caller.visitor, random_letters(10), caller.browser, caller.system
    return f"{verb} INTO devices VALUES (?, ?, ?, ?, ?, ?, NULL)", (*row, time.time())


def _deleting(table: str, visitor: Visitor) -> Statement:
    return f"DELETE FROM {table} WHERE visitor = ?", [visitor]


def _begun(old: Visitor, new: Visitor | None) -> list[Statement]:
    merge = "INSERT OR IGNORE INTO merges VALUES (?, ?)", (old, new)
    return [_deleting("players", old), _deleting("keys", old), merge]

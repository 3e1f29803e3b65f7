"""Which player each device is, and the keys that join one device to another's player."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from sqlite3 import Connection

from splendor.messages import Message
from splendor.server.infra.database import Database
from splendor.server.infra.errors import DiskTrouble, Forbidden, NotFound, TooMany
from splendor.server.infra.limits import MOST_DEVICES, Limits, Throttle
from splendor.server.leagues.rounds import Leagues
from splendor.server.players import changes
from splendor.server.players.erasing import Eraser
from splendor.server.players.identity import LINK_SECONDS, Caller, Device, KeyKind, Visitor, new_key
from splendor.server.players.store import PlayerStore
from splendor.server.ratings.rater import Rater
from splendor.server.tables.registry import Registry

_PATIENCE_SECONDS = 10
"""How long a request waits for an erasure. Thousands of games take longer, and go on after it."""
_PENDING_JOINS = """SELECT visitor, successor FROM retired WHERE is_pending AND successor NOT NULL
    ORDER BY rowid"""
_OWNERS_OF_DEVICES = """SELECT device, visitor FROM devices WHERE visitor IN (?1, ?2)
    OR device IN (SELECT device FROM removed_devices WHERE visitor = ?1)"""

_log = logging.getLogger(__name__)


class Devices:
    def __init__(
        self,
        database: Database,
        registry: Registry,
        leagues: Leagues,
        rater: Rater,
        eraser: Eraser,
        limits: Limits,
    ) -> None:
        self._database, self._store, self._registry = database, PlayerStore(database), registry
        self._leagues, self._rater, self._eraser = leagues, rater, eraser
        self._guesses, self._lock = Throttle(limits.address_wrong_keys), asyncio.Lock()
        self._owners: dict[Device, Visitor] = {}
        self.listeners: list[Callable[[], Awaitable[object]]] = []
        """Each is called after players are joined or erased, or a device is removed."""

    async def start(self) -> None:
        self._owners = await self._store.owners()
        for old, new in await self._database.read(_PENDING_JOINS):
            await self._change(partial(changes.join, old=old, new=new), old, new)

    def visitor_of(self, device: Device) -> Visitor:
        return self._owners.get(device, Visitor(device))

    async def recognise(self, caller: Caller) -> None:
        """Gives the caller's device the name of its browser, if it is listed without one."""
        unnamed = {
            one.device for one in await self._store.devices(caller.visitor) if not one.browser
        }
        if caller.browser and caller.device in unnamed:
            with suppress(DiskTrouble):
                await self._store.describe(caller)

    async def new_key(self, caller: Caller, kind: KeyKind) -> str:
        key, expires = new_key(), time.time() + LINK_SECONDS if kind == "link" else None
        async with self._lock:
            self._require_current(caller)
            await self._store.set_key(caller, kind, key, expires)
        return key

    async def owner_of(self, key: str, address: str) -> tuple[Visitor, KeyKind]:
        if not self._guesses.allows(address):
            raise TooMany(Message("players.too_many_wrong_keys"))
        if not (found := await self._store.key_owner(key)):
            _log.info("A wrong key came from %r.", address)
            raise Forbidden(Message("players.wrong_key"))
        self._guesses.allows(address, cost=-1)
        return found

    async def claim(self, caller: Caller, key: str, address: str) -> str | None:
        """Joins the caller's player to the key's. Returns the key that replaces a recovery key."""
        async with self._lock:
            self._require_current(caller)
            owner, kind = await self.owner_of(key, address)
            moved = await self._devices_of(caller.visitor) | {caller.device}
            if len(moved | await self._devices_of(owner)) > MOST_DEVICES and kind == "link":
                raise TooMany(Message("players.too_many_devices", most=MOST_DEVICES))
            replacement = new_key() if kind == "recovery" else None
            await self._change(
                lambda database: changes.use_key(database, caller, key, owner, replacement),
                caller.visitor,
                owner,
            )
        _log.info("A device has joined a player by a %s key.", kind)
        return replacement

    async def remove(self, caller: Caller, id: str) -> None:
        """Makes a device a new player with no games, and voids each key that it could have seen."""
        async with self._lock:
            self._require_current(caller)
            known = {one.id: one.device for one in await self._store.devices(caller.visitor)}
            if id not in known:
                raise NotFound(Message("players.no_such_device"))
            if [*known.values()] == [caller.device]:
                raise Forbidden(Message("players.only_device"))
            removal = partial(changes.remove_device, visitor=caller.visitor, device=known[id])
            await self._change(removal, caller.visitor)
        _log.info("A device was removed.")

    async def erase(self, visitor: Visitor, caller: Caller | None = None) -> None:
        """Erases a player at their own request or, with no caller, at the host's."""
        async with self._lock:
            if caller:
                self._require_current(caller)
            erasure = partial(changes.begin_erasing, visitor=visitor, by_host=caller is None)
            await self._change(erasure, visitor)
        _log.info("A player was erased.")
        await self._eraser.worker.finishes_within(_PATIENCE_SECONDS)

    async def _change(
        self, change: Callable[[Connection], list[str]], old: Visitor, new: Visitor | None = None
    ) -> None:
        """Makes one change of identity on disk, and then in memory with no wait in between."""

        def work(database: Connection) -> tuple[list[str], dict[Device, Visitor]]:
            return change(database), dict(database.execute(_OWNERS_OF_DEVICES, (old, new)))

        # Leagues and ratings are read, changed and written back, which must not straddle this.
        async with self._leagues.lock, self._rater.lock:
            tables, owners = await self._database.transact(work)
            self._owners |= owners
            self._registry.reload(tables)
            for live in self._registry.tables.values():
                live.disconnect(old)
        self._rater.worker.wake()
        for listener in self.listeners:
            await listener()

    async def _devices_of(self, visitor: Visitor) -> set[Device]:
        return {one.device for one in await self._store.devices(visitor)}

    def _require_current(self, caller: Caller) -> None:
        """Refuses a request whose device was removed or joined while the request waited."""
        if self.visitor_of(caller.device) != caller.visitor:
            raise Forbidden(Message("players.just_changed"))

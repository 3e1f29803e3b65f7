"""Which player each device is, and the keys that join one device to another's player."""

import asyncio
import logging
import time

from splendor.server.club.merging import Merger
from splendor.server.errors import Forbidden, NotFound, TooMany
from splendor.server.limits import MOST_DEVICES, Limits, Throttle
from splendor.server.live.registry import Registry
from splendor.server.players.devices import Caller
from splendor.server.players.identity import Device, Visitor, new_visitor
from splendor.server.players.keys import LINK_SECONDS, KeyKind, new_key
from splendor.server.storage.players import PlayerStore

_log = logging.getLogger(__name__)


class Devices:
    def __init__(
        self, store: PlayerStore, registry: Registry, merger: Merger, limits: Limits
    ) -> None:
        self._store, self._registry, self._merger = store, registry, merger
        self._guesses, self._lock = Throttle(limits.address_wrong_keys), asyncio.Lock()
        self._owners: dict[Device, Visitor] = {}

    async def start(self) -> None:
        self._owners = await self._store.owners()

    def visitor_of(self, device: Device) -> Visitor:
        return self._owners.get(device, Visitor(device))

    async def new_key(self, caller: Caller, kind: KeyKind) -> str:
        key, expires = new_key(), time.time() + LINK_SECONDS if kind == "link" else None
        async with self._lock:
            self._require_current(caller)
            await self._store.set_key(caller, kind, key, expires)
        return key

    async def owner_of(self, key: str, address: str) -> tuple[Visitor, KeyKind]:
        if not self._guesses.allows(address):
            raise TooMany("Too many wrong keys have come from here; wait a minute.")
        if not (found := await self._store.key_owner(key)):
            _log.info("A wrong key came from %r.", address)
            raise Forbidden("This key is wrong, has expired, or has been used already.")
        self._guesses.allows(address, cost=-1)
        return found

    async def claim(self, caller: Caller, key: str, address: str) -> tuple[Visitor, KeyKind]:
        """The caller's player, with all its devices, becomes the key's."""
        async with self._lock:
            self._require_current(caller)
            owner, kind = await self.owner_of(key, address)
            moved = await self._devices_of(caller.visitor) | {caller.device}
            if len(moved | await self._devices_of(owner)) > MOST_DEVICES and kind == "link":
                raise TooMany(f"A player has at most {MOST_DEVICES} devices; remove one first.")
            if owner != caller.visitor:
                await self._merger.require_apart(caller.visitor, owner)
            await self._store.use_key(key, caller, owner)
            self._hand_over(caller.visitor, dict.fromkeys(moved, owner))
        _log.info("A device has joined a player by a %s key.", kind)
        await self._merger.catch_up()
        return owner, kind

    async def remove(self, caller: Caller, id: str) -> None:
        """The device starts from nothing. Any key that it could have seen stops working."""
        async with self._lock:
            self._require_current(caller)
            known = await self._store.devices(caller.visitor)
            heirs = {one.device: new_visitor() for one in known if one.id == id}
            if not heirs:
                raise NotFound("You have no such device.")
            if caller.device in heirs and len(known) == 1:
                raise Forbidden("This is your only device, so your games would be lost.")
            await self._store.detach(caller.visitor, heirs, erases=False)
            self._hand_over(caller.visitor, heirs)
        _log.info("A device was removed.")
        await self._merger.renew_seat_keys(caller.visitor)

    async def erase(self, visitor: Visitor) -> None:
        async with self._lock:
            devices = await self._devices_of(visitor)
            if self.visitor_of(Device(visitor)) == visitor:
                devices.add(Device(visitor))
            heirs = {device: new_visitor() for device in devices}
            await self._store.detach(visitor, heirs, erases=True)
            self._hand_over(visitor, heirs)
        _log.info("A player was erased.")
        await self._merger.catch_up()

    async def _devices_of(self, visitor: Visitor) -> set[Device]:
        return {one.device for one in await self._store.devices(visitor)}

    def _require_current(self, caller: Caller) -> None:
        """It may have been removed while its request waited."""
        if self.visitor_of(caller.device) != caller.visitor:
            raise Forbidden("This device has just become another player; try again.")

    def _hand_over(self, old: Visitor, owners: dict[Device, Visitor]) -> None:
        self._owners |= owners
        for live in self._registry.tables.values():
            live.disconnect(old)

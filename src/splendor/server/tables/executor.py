"""Opens tables and carries out commands. A change is stored before anyone is told of it."""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress

from msgspec.structs import replace

from splendor.messages import Message
from splendor.server.infra.errors import Damaged, NotFound, StaleWrite, TooMany
from splendor.server.infra.limits import Limits, Throttle
from splendor.server.players.identity import Visitor
from splendor.server.tables.actions import decide
from splendor.server.tables.actions.ending import CheckTimeout, LinkRematch
from splendor.server.tables.actions.playing import Moved, RevealDeal
from splendor.server.tables.actions.seating import Join, Sit
from splendor.server.tables.history import Renaming
from splendor.server.tables.live import GONE, LiveTable
from splendor.server.tables.opening import Opened, new_holder, new_id
from splendor.server.tables.registry import Registry
from splendor.server.tables.store import TableStore
from splendor.server.tables.table import Command, Table

LONGEST_WAIT_SECONDS = 0.05
_FULL_BATCH = 6
_BUSY_COMMANDS, _BUSY_SECONDS = 8, 0.4
"""The server counts as busy if this many commands came within this many seconds."""


class Executor:
    def __init__(self, registry: Registry, store: TableStore, uptime: Callable[[], float]) -> None:
        self._registry, self._store, self._uptime = registry, store, uptime
        self._batcher = Batcher()
        self.last_change = 0.0
        self.listeners: list[Callable[[Table, LiveTable], object]] = []
        """Each is called after a change or deletion, with the old table and the live one."""
        self.check: Callable[[Table | None, Table], object] = lambda before, after: None
        """It can refuse any change but a timeout. A new table has no `before`."""

    async def execute(self, id: str, command: Command) -> LiveTable:
        """If this raises, the command has changed nothing."""
        async with self.locked(id) as live:
            await self.commit(live, command)
        return live

    @asynccontextmanager
    async def locked(self, id: str) -> AsyncIterator[LiveTable]:
        """Holds the table's lock, since a table takes one command at a time."""
        while True:  # If it was closed during the wait, it is deleted or must be loaded again.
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
        """Carries out a command. The caller must hold the table's lock."""
        now = self._uptime()  # The wait for a batch is not charged to the player's clock.
        await self._batcher.wait(live.last_changed)
        if live.table.deadline is not None and now >= live.table.deadline:
            await self._carry_out(live, CheckTimeout(), now)  # The timer may be late.
        await self._carry_out(live, command, now)

    async def rename(self, id: str, renaming: Renaming) -> None:
        async with self.locked(id) as live:
            if await self._store.rename(live.table, renaming):
                self._registry.reload([id])

    async def _carry_out(self, live: LiveTable, command: Command, now: float) -> None:
        before, (events, table) = live.table, decide(live.table, command, now)
        if events and table.members and not isinstance(command, CheckTimeout):
            self.check(before, table)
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


class Batcher:
    """Delays commands briefly on a busy server, so that several share one write to the disk."""

    def __init__(self) -> None:
        self._recent = deque([-math.inf], maxlen=_BUSY_COMMANDS)
        self._waiting: list[asyncio.Future[None]] = []

    async def wait(self, table_changed: float) -> None:
        """Waits for other commands to join the batch, if the server is busy.

        A table that has just changed never waits: it is in mid-turn, or a program is playing.
        """
        now = time.monotonic()
        if now - table_changed < _BUSY_SECONDS:
            return
        self._recent.append(now)
        if now - self._recent[0] > _BUSY_SECONDS:
            return
        loop = asyncio.get_running_loop()
        if not self._waiting:
            self._timer = loop.call_later(LONGEST_WAIT_SECONDS, self._release)
        self._waiting.append(released := loop.create_future())
        if len(self._waiting) == _FULL_BATCH:
            self._timer.cancel()
            self._release()
        await released

    def _release(self) -> None:
        waiting, self._waiting = self._waiting, []
        for command in waiting:
            if not command.cancelled():
                command.set_result(None)


class Opener:
    def __init__(
        self, registry: Registry, executor: Executor, store: TableStore, limits: Limits
    ) -> None:
        self._registry, self._executor, self._store = registry, executor, store
        self._limits, self._throttle = limits, Throttle(limits.address_new_tables)
        self._solo_lock = asyncio.Lock()
        self.on_invitation: Callable[[Table], object] = lambda _: None
        """It is called with a new rematch in which an invited player has the first turn."""
        self.admit: Callable[[Table, str], object] = lambda *_: None
        """It is called with a new table and the caller's address, and may refuse the table."""

    async def open(self, opened: Opened, address: str) -> LiveTable:
        await self._require_room(opened, address)
        id, opened = new_id(), self._store.stamped(opened)
        live = await self._registry.prepare(lambda: opened.new_table(id))
        self._executor.check(None, live.table)
        self.admit(live.table, address)
        # If two tables with the same deal are opened at once, only one may be the first attempt.
        async with self._solo_lock if live.table.challenge else nullcontext():
            if await self._reveal_deal(live) and opened.origin == "shuffle":
                opened = replace(opened, origin="retry")
                live = await self._registry.prepare(lambda: opened.new_table(id))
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
        """Opens the table's rematch, or joins it if another player has opened it already."""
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
        """Accepts the invitation. A player who had declined gets a seat if one is still open."""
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
            raise TooMany(Message("tables.too_many_at_once"))
        listed, stored = await self._store.count(opened.host)
        if listed >= self._limits.visitor_tables:
            raise TooMany(Message("tables.list_full", most=listed))
        if stored >= self._limits.server_tables:
            raise TooMany(Message("tables.server_full"))

    async def _reveal_deal(self, new: LiveTable) -> bool:
        """Says whether the player already had a table with this solo deal.

        If that earlier game is unfinished, it stops counting as a first attempt.
        """
        table = new.table
        first = table.challenge and await self._store.first_table(table.host, table.game.deal)
        if first:
            with suppress(NotFound, Damaged):
                # A finished table's lock may be held by its rematch, which waits for ours.
                if not (await self._registry.find(first)).table.game.over:
                    await self._executor.execute(first, RevealDeal())
        return bool(first)

"""Every live table. A change is made on a copy, stored, and only then shown to anyone."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext, suppress

from splendor.server.errors import Damaged, DiskTrouble, NotFound, Refused, TooMany
from splendor.server.limits import Limits, Throttle
from splendor.server.live.live_table import LiveTable
from splendor.server.storage.store import Store
from splendor.server.tables.playing import advance, forfeit
from splendor.server.tables.table import Table
from splendor.server.workers.bot_moves import BotPool
from splendor.server.workers.bounded_pool import BoundedPool
from splendor.server.workers.reviews import Reviews
from splendor.server.workers.solving import Solvers

_NO_TABLE = "There is no such table; it may have been deleted."
_DISK_RETRY_SECONDS = 2


class Registry:
    def __init__(self, store: Store, bot_pool: BotPool, limits: Limits) -> None:
        self.store, self.limits = store, limits
        self.rooms: dict[str, LiveTable] = {}
        self._bot_pool, self.bots = bot_pool, bot_pool.names
        self._new_tables = Throttle(limits.address_new_tables)
        self.solvers = Solvers(bot_pool)
        self.reviews = Reviews(store, self.solvers)
        self.desk = BoundedPool("desk", "The game could not be read.", most_jobs=16)
        """For work on whole games, which no number of requests may spread over more threads."""
        self._loading: dict[str, asyncio.Task[None]] = {}
        self.daily_lock, self._solo_lock = asyncio.Lock(), asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._bot_pool.open()
        housekeeping = asyncio.create_task(self._keep_house())
        try:
            yield
        finally:
            tasks = [housekeeping, *(r.bot_task for r in self.rooms.values() if r.bot_task)]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self.desk.close()
            self.solvers.close()
            self._bot_pool.close()
            await self.store.close()

    async def find(self, id: str) -> LiveTable:
        while id not in self.rooms:
            if id not in self._loading:  # Of two loads, the slower could bring an old version.
                self._loading[id] = asyncio.create_task(self._load(id))
            await asyncio.shield(self._loading[id])
        room = self.rooms[id]
        room.last_used = time.monotonic()
        return room

    async def add(self, table: Table, address: str) -> LiveTable:
        if not self._new_tables.allows(address):
            raise TooMany("Too many new tables at once; wait a moment.")
        kept, stored = await self.store.count(table.host)
        if kept >= self.limits.visitor_tables:
            raise TooMany(f"One player can keep {kept:,} games; delete some to start another.")
        if stored >= self.limits.server_tables:
            raise TooMany("This server has no room for another table.")
        # Of two tables with one deal that come together, only one may be the first attempt.
        async with self._solo_lock if table.challenge else nullcontext():
            await self._mark_retries(table)
            await self.store.save(table, stored_keepers=set())
        return self._admit(table)

    async def change(self, id: str, edit: Callable[[Table], None]) -> LiveTable:
        async with self.locked(id) as room:
            await self.commit(room, edit)
        return room

    @asynccontextmanager
    async def locked(self, id: str) -> AsyncIterator[LiveTable]:
        room = await self.find(id)
        async with room.locked():
            if room.gone:
                raise NotFound(_NO_TABLE)
            yield room

    async def commit(self, room: LiveTable, edit: Callable[[Table], None]) -> None:
        """The caller holds the room's lock. If anything raises, nothing has changed."""
        draft = room.table.copy()
        edit(draft)
        if draft.keepers:
            draft.version += 1
            await self.store.save(draft, stored_keepers=room.table.keepers)
            room.table = draft
            self._wake_bots(room)
        else:
            await self.store.delete(draft.id)
            room.gone = True
            del self.rooms[draft.id]
        room.announce()

    async def _mark_retries(self, new: Table) -> None:
        """A second go at a deal is a retry. So is an unfinished first, whose cards it shows."""

        def mark(table: Table) -> None:
            table.origin = "retry"

        first = new.challenge and await self.store.first_table(new.host, new.game.deal)
        if not first:
            return
        if new.origin == "shuffle":
            mark(new)
        with suppress(NotFound, Damaged):
            async with self.locked(first) as room:
                if room.table.origin == "shuffle" and not room.table.game.over:
                    await self.commit(room, mark)

    async def _load(self, id: str) -> None:
        try:
            table = await self.store.load(id)
        finally:
            del self._loading[id]
        if table is None:
            raise NotFound(_NO_TABLE)
        self._admit(table)

    def _admit(self, table: Table) -> LiveTable:
        self._clear_out()
        room = self.rooms[table.id] = LiveTable(table)
        self._wake_bots(room)
        return room

    def _clear_out(self) -> None:
        """Of the tables that nobody uses: the stale ones, and the stalest while memory is short."""
        long_ago = time.monotonic() - self.limits.idle_seconds
        excess = sum(room.weight for room in self.rooms.values()) - self.limits.steps_in_memory
        for room in sorted(self.rooms.values(), key=lambda room: room.last_used):
            if excess <= 0 and room.last_used >= long_ago:
                break
            if not room.in_use:
                del self.rooms[room.table.id]
                excess -= room.weight

    def _wake_bots(self, room: LiveTable) -> None:
        if room.table.bot_to_move and not room.bot_task:
            room.bot_task = asyncio.create_task(self._play_bots(room))

    async def _play_bots(self, room: LiveTable) -> None:
        try:
            while not room.gone and (bot := room.table.bot_to_move):
                if warm_up := self._bot_pool.warm_up(bot):
                    with room.waiting_for(bot):
                        await warm_up
                    continue  # An undo may have come between.
                try:
                    await self._play_bot(room, bot)
                except DiskTrouble:
                    await asyncio.sleep(_DISK_RETRY_SECONDS)
        finally:
            room.bot_task = None

    async def _play_bot(self, room: LiveTable, bot: str) -> None:
        state = room.table.game.state
        move = await self._bot_pool.move(bot, room.table)
        async with room.locked():
            if room.table.game.state is state and not room.gone:  # No undo came between.
                await self.commit(room, forfeit if move is None else lambda t: advance(t, move))

    async def _keep_house(self) -> None:
        interrupted = []
        with suppress(DiskTrouble):
            interrupted = await self.store.waiting_for_bots()
        for id in interrupted:
            with suppress(Refused):
                await self.find(id)
        while True:
            await asyncio.sleep(self.limits.idle_seconds / 4)
            self._clear_out()

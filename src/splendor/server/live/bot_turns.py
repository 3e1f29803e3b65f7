"""Playing for the bots: one task for each table at which one is to move."""

import asyncio
from contextlib import suppress

from splendor.server.errors import DiskTrouble, Refused
from splendor.server.live.executor import Executor
from splendor.server.live.live_table import LiveTable
from splendor.server.live.registry import Registry
from splendor.server.storage.tables import TableStore
from splendor.server.tables.commands import PlayBot
from splendor.server.workers.bot_moves import BotPool

_DISK_RETRY_SECONDS = 2


class BotTurns:
    def __init__(
        self, registry: Registry, executor: Executor, store: TableStore, pool: BotPool
    ) -> None:
        self._registry, self._executor, self._store, self._pool = registry, executor, store, pool
        self.tasks: dict[LiveTable, asyncio.Task[None]] = {}
        registry.on_change = self._wake

    def start(self) -> None:
        self._resuming = asyncio.create_task(self._resume())

    async def stop(self) -> None:
        self._registry.on_change = lambda _: None
        tasks = [self._resuming, *self.tasks.values()]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    async def _resume(self) -> None:
        """Turns that a stop cut off go on unasked."""
        with suppress(DiskTrouble):
            for id in await self._store.waiting_for_bots():
                with suppress(Refused):
                    await self._registry.find(id)

    def _wake(self, live: LiveTable) -> None:
        if live.table.bot_to_move and live not in self.tasks:
            live.pending += 1
            self.tasks[live] = asyncio.create_task(self._play_all(live))

    async def _play_all(self, live: LiveTable) -> None:
        try:
            while not live.is_closed and (bot := live.table.bot_to_move):
                if warm_up := self._pool.warm_up(bot):
                    with live.waiting_for(bot):
                        await warm_up
                    continue  # An undo may have come between.
                try:
                    await self._play(live, bot)
                except Refused:
                    await asyncio.sleep(_DISK_RETRY_SECONDS)
        finally:
            live.pending -= 1
            del self.tasks[live]

    async def _play(self, live: LiveTable, bot: str) -> None:
        state = live.table.game.state
        move = await self._pool.move(bot, live.table)
        async with live.lock:
            is_still_due = live.table.game.state is state and live.table.bot_to_move == bot
            if is_still_due and not live.is_closed:
                await self._executor.commit(live, PlayBot(move))

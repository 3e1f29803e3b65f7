"""Playing for the bots: one task for each table at which one is to move."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress

from splendor.server.errors import DiskTrouble, Refused
from splendor.server.live.executor import Executor
from splendor.server.live.live_table import LiveTable
from splendor.server.live.registry import Registry
from splendor.server.storage.tables import TableStore
from splendor.server.tables.commands import PlayBot
from splendor.server.tables.table import Table
from splendor.server.workers.bot_moves import BotPool

_DISK_RETRY_SECONDS = 2
_STEPS_AHEAD = 25


class BotTurns:
    def __init__(
        self,
        registry: Registry,
        executor: Executor,
        store: TableStore,
        pool: BotPool,
        uptime: Callable[[], float],
    ) -> None:
        self._registry, self._executor, self._store, self._pool = registry, executor, store, pool
        self._uptime = uptime
        self.tasks: dict[LiveTable, asyncio.Task[None]] = {}
        self._resuming: list[asyncio.Task[None]] = []

    def start(self) -> None:
        self._registry.on_change = self._wake
        self._resuming = [asyncio.create_task(self._resume())]

    async def stop(self) -> None:
        self._registry.on_change = lambda _: None
        tasks = [*self._resuming, *self.tasks.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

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

    def _allowance(self, table: Table) -> float:
        """For this step: so small a share of the bot's time that it lasts for any game."""
        if table.terms.rated and not any(map(table.player_at, table.seats)):
            return 0  # All have left, and their ratings wait for the end.
        left, control = table.time_left(table.game.state.mover, self._uptime()), table.terms.clock
        if left is None or not control or table.is_before_clocks:
            return math.inf
        return min(left / _STEPS_AHEAD + control.increment / 3, left / 3)

    async def _play(self, live: LiveTable, bot: str) -> None:
        state = live.table.game.state
        move = await self._pool.move(bot, live.table, self._allowance(live.table))
        async with live.lock:
            is_still_due = live.table.game.state is state and live.table.bot_to_move == bot
            if is_still_due and not live.is_closed:
                await self._executor.commit(live, PlayBot(move))

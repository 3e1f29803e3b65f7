"""The parts of a running server, put together, started and stopped."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from splendor.server.http.addresses import Site
from splendor.server.http.guard import RequestLimits
from splendor.server.limits import Limits
from splendor.server.live.bot_turns import BotTurns
from splendor.server.live.executor import Executor
from splendor.server.live.opener import Opener
from splendor.server.live.registry import Registry
from splendor.server.live.timers import Timers
from splendor.server.storage.database import Database
from splendor.server.storage.ledger import Ledger
from splendor.server.storage.reviews import ReviewStore
from splendor.server.storage.tables import TableStore
from splendor.server.workers.bot_moves import BotPool
from splendor.server.workers.bounded_pool import BoundedPool
from splendor.server.workers.reviews import Reviews
from splendor.server.workers.searches import Searches
from splendor.server.workers.solving import Solvers


class Services:
    def __init__(self, database: Database, site: Site, bot_pool: BotPool, limits: Limits) -> None:
        self._database, self._bot_pool = database, bot_pool
        self.site, self.limits, self.bots = site, limits, bot_pool.names
        self.request_limits = RequestLimits(limits)
        self.store, self.ledger = TableStore(database), Ledger(database)

        self.timers = Timers()
        self.registry = Registry(self.store, self.timers, limits)
        self.executor = Executor(self.registry, self.store)
        self.opener = Opener(self.registry, self.executor, self.store, limits)
        self.bot_turns = BotTurns(self.registry, self.executor, self.store, bot_pool)
        self.daily_lock = asyncio.Lock()

        self.solvers = Solvers(bot_pool.engine)
        self.reviews = Reviews(ReviewStore(database), self.solvers)
        self.searches = Searches(bot_pool.engine, lambda: bool(self.bot_turns.tasks))
        self.game_pool = BoundedPool("games", "The game could not be read.", most_jobs=16)
        """For work on whole games, which no number of requests may spread over more threads."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._bot_pool.open()
        self.registry.start()
        self.bot_turns.start()
        try:
            yield
        finally:
            await self.bot_turns.stop()
            for part in (self.searches, self.game_pool, self.solvers, self._bot_pool):
                part.close()
            self.registry.close()
            self._database.close()

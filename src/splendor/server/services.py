"""The parts of a running server, put together, started and stopped."""

import asyncio
import time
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
from splendor.server.storage.learning import LearningStore
from splendor.server.storage.ledger import Ledger
from splendor.server.storage.reviews import ReviewStore
from splendor.server.storage.tables import TableStore
from splendor.server.tables.table import Table
from splendor.server.workers.bot_moves import BotPool
from splendor.server.workers.bounded_pool import BoundedPool
from splendor.server.workers.progress import IdleReviews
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
        self.puzzle_pool = BoundedPool("puzzles", "The move could not be judged.", most_jobs=16)
        self.learning = LearningStore(database)
        self.idle_reviews = IdleReviews(
            self.learning, self.reviews, self.solvers, self._table, self._is_idle
        )
        self.executor.on_end = self._review_later

    async def _table(self, id: str) -> Table:
        return (await self.registry.find(id)).table

    def _is_idle(self) -> bool:
        is_quiet = time.monotonic() - self.executor.last_change >= self.limits.quiet_seconds
        is_searching = self.bot_turns.tasks or self.searches.is_busy
        return is_quiet and not is_searching and self._bot_pool.engine.is_loaded

    def _review_later(self, table: Table) -> None:
        for visitor in table.members:
            self.idle_reviews.add(visitor)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._bot_pool.open()
        self.registry.start()
        self.bot_turns.start()
        try:
            yield
        finally:
            await self.bot_turns.stop()
            pools = self.searches, self.game_pool, self.puzzle_pool, self.solvers, self._bot_pool
            for part in (self.idle_reviews, *pools):
                part.close()
            self.registry.close()
            self._database.close()

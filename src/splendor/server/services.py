"""The parts of a running server, put together, started and stopped."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from splendor.server.club.club import Club
from splendor.server.http.addresses import Site
from splendor.server.http.guard import RequestLimits
from splendor.server.limits import Limits, Throttle
from splendor.server.live.bot_turns import BotTurns
from splendor.server.live.executor import Executor
from splendor.server.live.flags import Flags
from splendor.server.live.live_table import LiveTable
from splendor.server.live.opener import Opener
from splendor.server.live.registry import Registry
from splendor.server.live.timers import Timers
from splendor.server.players.identity import Device
from splendor.server.storage.clocks import ClockStore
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

        self.timers = Timers(lambda: database.is_stalled)
        self.registry = Registry(self.store, self.timers, limits)
        self.executor = Executor(self.registry, self.store, self.timers.uptime)
        self.opener = Opener(self.registry, self.executor, self.store, limits)
        self.bot_turns = BotTurns(
            self.registry, self.executor, self.store, bot_pool, self.timers.uptime
        )
        self.flags = Flags(self.executor, ClockStore(database), self.timers)
        self.club = Club(
            database, self.store, self.registry, self.executor, limits, site.share["url"]
        )
        self.opener.on_invitation = self.club.pushes.announce
        self.club_changes = Throttle(limits.address_club_changes)
        self.admin_device: Device | None = None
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
        self.executor.listeners.append(self._review_later)

    async def _table(self, id: str) -> Table:
        return (await self.registry.find(id)).table

    def _is_idle(self) -> bool:
        is_quiet = time.monotonic() - self.executor.last_change >= self.limits.quiet_seconds
        is_searching = self.bot_turns.tasks or self.searches.is_busy
        return is_quiet and not is_searching and self._bot_pool.engine.is_loaded

    def _review_later(self, before: Table, live: LiveTable) -> None:
        for visitor in live.table.members if live.table.game.over and not before.game.over else ():
            self.idle_reviews.add(visitor)

    @asynccontextmanager
    async def running(self, plays: bool = True) -> AsyncIterator[None]:
        """Unless it `plays`, no bot moves and no clock runs."""
        await self.flags.start(plays)
        await self.club.start()
        self.registry.start()
        if plays:
            self._bot_pool.open()
            self.bot_turns.start()
        try:
            yield
        finally:
            await self.bot_turns.stop()
            await self.flags.stop()
            pools = self.searches, self.game_pool, self.puzzle_pool, self.solvers, self._bot_pool
            for part in (self.club, self.idle_reviews, *pools):
                part.close()
            self.registry.close()
            self._database.close()

"""The parts of a running server, put together, started and stopped."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from splendor.display.log_text import verdict
from splendor.messages import Message
from splendor.rules.words import listed
from splendor.server.analysis.searches import Searches
from splendor.server.coach.idle_reviews import IdleReviews
from splendor.server.coach.store import LearningStore
from splendor.server.engine import Solvers
from splendor.server.infra.addresses import Site
from splendor.server.infra.database import Database
from splendor.server.infra.errors import DiskTrouble
from splendor.server.infra.limits import Limits, RequestLimits, Throttle
from splendor.server.infra.timers import Timers
from splendor.server.infra.workers import BoundedPool
from splendor.server.leagues.rounds import Leagues
from splendor.server.leagues.store import LeagueStore
from splendor.server.notifications.pushes import Pushes
from splendor.server.players.devices import Devices
from splendor.server.players.erasing import Eraser
from splendor.server.players.identity import Device
from splendor.server.players.ledger import Ledger
from splendor.server.players.store import Names, PlayerStore
from splendor.server.ratings.rater import Rater, RatingStore
from splendor.server.reviews.reviewer import Reviews, ReviewStore
from splendor.server.tables.bots import BotPool, BotTurns
from splendor.server.tables.executor import Executor, Opener
from splendor.server.tables.live import LiveTable
from splendor.server.tables.registry import Registry
from splendor.server.tables.store import ClockStore, TableStore
from splendor.server.tables.table import Table
from splendor.server.tables.timeouts import Flags

_log = logging.getLogger(__name__)


class Club:
    def __init__(
        self,
        database: Database,
        tables: TableStore,
        registry: Registry,
        executor: Executor,
        limits: Limits,
        public_url: str,
    ) -> None:
        self.players = players = PlayerStore(database)
        self.names, self.rater = Names(players), Rater(RatingStore(database))
        self.pushes = Pushes(database, players, registry, public_url)
        self.leagues = Leagues(
            LeagueStore(database), tables, players, executor, limits, self.pushes.announce
        )
        self.eraser = Eraser(database, tables, executor, self.leagues)
        self.devices = Devices(database, registry, self.leagues, self.rater, self.eraser, limits)
        executor.listeners.append(self._follow)

    async def start(self) -> None:
        with suppress(DiskTrouble):
            await self.devices.start()
            self.rater.worker.wake()
            self.eraser.worker.wake()
            for id in await self.leagues.store.in_play():
                self.leagues.update_soon(id)

    def close(self) -> None:
        for part in (self.eraser.worker, self.leagues.worker, self.rater.worker, self.pushes):
            part.close()

    def _follow(self, before: Table, live: LiveTable) -> None:
        table = live.table
        if before.game.over:
            return
        if table.game.over or live.is_closed:
            # A table's whole id would let the log's reader watch it.
            end = verdict(table.game) if table.game.over else "It was deleted."
            _log.info("The game %s… of %r is over: %r", table.id[:4], listed(table.game.names), end)
            self.pushes.cancel(table.id)
            if table.terms.rated:
                self.rater.worker.wake()
            if table.terms.league:
                self.leagues.update_soon(table.terms.league)
        elif table.game.state.turn > before.game.state.turn or before.status == "waiting":
            self.pushes.start_turn(live)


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
        self.game_pool = BoundedPool("games", Message("server.failed.reading"), most_jobs=16)
        """For work on whole games, which no number of requests may spread over more threads."""
        self.puzzle_pool = BoundedPool("puzzles", Message("server.failed.judging"), most_jobs=16)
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

"""Builds the parts of a running server, connects them, and starts and stops them."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from splendor.display.log import verdict
from splendor.messages import Message
from splendor.server.analysis.comparisons import Comparisons
from splendor.server.analysis.searches import Searches
from splendor.server.coach.idle_reviews import IdleReviews
from splendor.server.coach.store import LearningStore
from splendor.server.engine import Solvers
from splendor.server.fairplay.examiner import Examiner
from splendor.server.fairplay.running_games import RunningGames
from splendor.server.fairplay.store import EvidenceStore
from splendor.server.infra.addresses import Site
from splendor.server.infra.database import Database
from splendor.server.infra.errors import DiskTrouble
from splendor.server.infra.limits import Limits, RequestLimits, Throttle
from splendor.server.infra.timers import Timers
from splendor.server.infra.workers import BoundedPool, threads
from splendor.server.insights.summaries import Summaries
from splendor.server.ladder.ladder import Ladder
from splendor.server.leagues.rounds import Leagues
from splendor.server.leagues.store import LeagueStore
from splendor.server.library.importer import Importer
from splendor.server.library.own_games import OwnGames
from splendor.server.library.store import LibraryStore
from splendor.server.moderation.moderator import Moderator
from splendor.server.notifications.pushes import Pushes
from splendor.server.players.devices import Devices
from splendor.server.players.erasing import Eraser
from splendor.server.players.identity import Device
from splendor.server.players.ledger import Ledger
from splendor.server.players.rulings import RulingStore
from splendor.server.players.store import Names, PlayerStore
from splendor.server.practice.store import PracticeStore
from splendor.server.ratings.past_games import PastGames
from splendor.server.ratings.rater import Rater, RatingStore
from splendor.server.reviews.reviewer import Reviews
from splendor.server.reviews.store import ReviewStore
from splendor.server.studies.store import StudyStore
from splendor.server.tables.actions.ending import ShowCards
from splendor.server.tables.bots import BotPool, BotTurns
from splendor.server.tables.executor import Executor, Opener
from splendor.server.tables.live import LiveTable
from splendor.server.tables.registry import Registry
from splendor.server.tables.store import ClockStore, TableStore
from splendor.server.tables.table import Table
from splendor.server.tables.timeouts import Timeouts
from splendor.server.transfer.store import TransferStore

_log = logging.getLogger(__name__)


class Club:
    """Holds the features that follow players from game to game, such as ratings and leagues."""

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
        self.rulings = RulingStore(database)
        self.past_games = PastGames(database)
        self.pushes = Pushes(database, players, registry, public_url)
        self.leagues = Leagues(
            LeagueStore(database),
            tables,
            players,
            self.rulings,
            executor,
            limits,
            self.pushes.announce,
        )
        self.eraser = Eraser(database, tables, executor, self.leagues)
        self.devices = Devices(database, registry, self.leagues, self.rater, self.eraser, limits)

    async def start(self) -> None:
        """Takes up the work that the last run of the server left unfinished."""
        with suppress(DiskTrouble):
            await self.devices.start()
            self.rater.worker.wake()
            self.eraser.worker.wake()
            for id in await self.leagues.store.in_play():
                self.leagues.update_soon(id)

    def close(self) -> None:
        for part in (self.eraser.worker, self.leagues.worker, self.rater.worker, self.pushes):
            part.close()

    def game_ended(self, table: Table) -> None:
        self.pushes.cancel(table.id)
        if table.terms.rated:
            self.rater.worker.wake()
        if table.terms.league:
            self.leagues.update_soon(table.terms.league)


class Services:
    def __init__(self, database: Database, site: Site, bot_pool: BotPool, limits: Limits) -> None:
        self._database, self._bot_pool = database, bot_pool
        self.site, self.limits, self.bots = site, limits, bot_pool.names
        self.request_limits = RequestLimits(limits)
        self.timers = Timers(lambda: database.is_stalled)
        self.game_pool = BoundedPool(
            threads("games", gives_way=True), Message("server.failed.reading"), most_jobs=16
        )
        """This thread does the work that takes a whole game, such as reading a record."""

        # Tables
        self.store, self.ledger = TableStore(database, self.timers.uptime), Ledger(database)
        self.registry = Registry(self.store, self.timers, limits)
        self.executor = Executor(self.registry, self.store, self.timers.uptime)
        self.opener = Opener(self.registry, self.executor, self.store, limits)
        self.running_games = RunningGames(database, self.store)
        self.registry.on_load = self.running_games.add
        self.executor.listeners.append(self.running_games.follow)
        self.bot_turns = BotTurns(
            self.registry,
            self.executor,
            self.store,
            bot_pool,
            self.timers.uptime,
            self.running_games,
        )
        self.timeouts = Timeouts(self.executor, ClockStore(database), self.timers)
        self.executor.listeners.append(self._table_changed)
        self.daily_lock = asyncio.Lock()

        # Players, ratings, leagues and notifications
        self.club = Club(
            database, self.store, self.registry, self.executor, limits, site.share["url"]
        )
        self.opener.on_invitation = self.club.pushes.announce
        self.club_changes = Throttle(limits.address_club_changes)
        self.moderator = Moderator(
            database,
            self.store,
            self.registry,
            self.executor,
            self.club.rater,
            self.club.leagues,
            limits,
            site.share["url"],
        )
        self.executor.check = self.moderator.suspensions.check_table
        self.club.devices.listeners.append(self.moderator.wake)
        self.admin_device: Device | None = None
        """This is the device of `splendor admin`, which needs no key for the host's routes."""

        # Connected bots
        self.ladder = Ladder(database, limits, self.bots, bot_pool.engine, self.timers.uptime)
        bot_pool.connected = self.ladder.challenges
        self.opener.admit = self.ladder.challenges.admit
        self.club.devices.listeners.append(self.ladder.accounts.load)
        self.moderator.suspensions.listeners.append(self.ladder.accounts.load)

        # Analysis, reviews and coaching
        self.solvers = Solvers(bot_pool.engine)
        self.reviews = Reviews(ReviewStore(database), self.solvers, self.running_games)
        self.practice = PracticeStore(database)
        self.comparisons = Comparisons(bot_pool.engine, lambda: bool(self.bot_turns.tasks))
        self.searches = Searches(bot_pool.engine, lambda: bool(self.bot_turns.tasks))
        self.puzzle_pool = bot_pool.engine.pool(
            "puzzles", Message("server.failed.judging"), most_jobs=16
        )
        self.studies = StudyStore(database)
        self.learning = LearningStore(database)
        self.transfers = TransferStore(database, limits)
        self.own_games, self.library = OwnGames(database, self.store), LibraryStore(database)
        self.importer = Importer(self.library, self.store, self.own_games, limits, self.bots)
        self.summaries = Summaries(database, self.own_games, self.game_pool)
        self.idle_reviews = IdleReviews(
            self.learning, self.reviews, self.solvers, self.table, self._is_idle, self.importer
        )
        self.examiner = Examiner(
            EvidenceStore(database),
            self.own_games,
            self.reviews,
            self._is_idle,
            lambda: bot_pool.engine.is_loaded and not self.bot_turns.tasks,
            limits.quiet_seconds,
        )

    async def table(self, id: str) -> Table:
        return (await self.registry.find(id)).table

    async def revealed_table(self, id: str) -> Table:
        """Returns a finished table whose hidden cards may be shown. It can then never reopen."""
        table = await self.table(id)
        table.require_over()
        return (await self.executor.execute(id, ShowCards())).table if table.can_reopen else table

    def _is_idle(self) -> bool:
        is_quiet = time.monotonic() - self.executor.last_change >= self.limits.quiet_seconds
        is_searching = self.bot_turns.tasks or self.searches.is_busy
        return is_quiet and not is_searching and self._bot_pool.engine.is_loaded

    def _table_changed(self, before: Table, live: LiveTable) -> None:
        """Tells the other features when a turn starts, or a game ends or is deleted."""
        table, game = live.table, live.table.game
        if before.game.over:
            return
        if game.over or live.is_closed:
            end = str(verdict(game)) if game.over else "It was deleted."
            # With the whole id of the table, a reader of the log could watch it.
            _log.info("The game %s… of %r is over: %r", table.id[:4], ", ".join(game.names), end)
            self.club.game_ended(table)
            if table.terms.rated:
                self.examiner.worker.wake()
            self.ladder.challenges.game_ended(table)
        elif game.state.turn > before.game.state.turn or before.status == "waiting":
            self.club.pushes.start_turn(live)
        if game.over:
            for visitor in table.members:
                self.idle_reviews.add(visitor)

    @asynccontextmanager
    async def running(self, plays: bool = True) -> AsyncIterator[None]:
        """Runs the server's background work. If `plays` is false, bots and clocks stand still."""
        await self.timeouts.start(plays)
        await self.running_games.start()
        await self.club.start()
        await self.ladder.start()
        await self.moderator.start()
        self.registry.start()
        if plays:
            self._bot_pool.open()
            self.bot_turns.start()
            await self.idle_reviews.resume()
            self.examiner.worker.wake()
        try:
            yield
        finally:
            self.ladder.close()
            await self.bot_turns.stop()
            await self.timeouts.stop()
            pools = self.searches, self.game_pool, self.puzzle_pool, self.solvers, self._bot_pool
            self.moderator.worker.close()
            for part in (self.club, self.idle_reviews, self.examiner.worker, *pools):
                part.close()
            self.comparisons.pool.close()
            self.registry.close()
            self._database.close()

"""Holds the parts of moderation, and carries out what the host's actions leave to be done."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from splendor.server.infra.database import Database
from splendor.server.infra.errors import Damaged, NotFound
from splendor.server.infra.limits import Limits
from splendor.server.infra.workers import Worker
from splendor.server.leagues.rounds import Leagues
from splendor.server.moderation.access import Access
from splendor.server.moderation.closings import Closings
from splendor.server.moderation.games import FinishedGames
from splendor.server.moderation.log import HostLog
from splendor.server.moderation.notices import Notices
from splendor.server.moderation.people import People
from splendor.server.moderation.referee import Referee
from splendor.server.moderation.suspensions import Suspensions
from splendor.server.players.store import PlayerStore
from splendor.server.ratings.rater import Rater
from splendor.server.tables.executor import Executor
from splendor.server.tables.registry import Registry
from splendor.server.tables.store import TableStore

_RETRY_SECONDS = 10


class Moderator:
    def __init__(
        self,
        database: Database,
        tables: TableStore,
        registry: Registry,
        executor: Executor,
        rater: Rater,
        leagues: Leagues,
        limits: Limits,
        public_url: str,
    ) -> None:
        self._database, self._leagues = database, leagues
        self.public_url = public_url
        """Links begin with this. It is empty when no server runs, as no address is known."""
        self.log, self.access = HostLog(database), Access(database, limits)
        self.people = People(database, PlayerStore(database))
        self.games = FinishedGames(database, tables, self.people)
        self.referee, self.notices = Referee(database, rater, registry), Notices(database, rater)
        self.suspensions = Suspensions(database, tables, executor)
        self.closings, self._has_resumed = Closings(database, executor, leagues), False
        self.worker, self._lock = Worker(self._catch_up_alone), asyncio.Lock()

    async def start(self) -> None:
        await self.access.load()
        await self.suspensions.load()
        await self.wake()

    async def wake(self) -> None:
        """Takes up any work that a crash has left, or that joining or erasing a player has made."""
        if await self.log.latest(1):
            self.worker.wake()

    @asynccontextmanager
    async def acting(self) -> AsyncIterator[None]:
        """Lets one action run at a time, and waits until ratings and leagues have followed it."""
        async with self._lock:
            await self._catch_up()
            try:
                yield
                if not await self._catch_up():
                    self.worker.wake()
            except BaseException:
                self.worker.wake()  # The action may be stored, so the rest must still follow.
                raise

    async def _catch_up_alone(self) -> bool:
        async with self._lock:
            is_done = await self._catch_up()
        if not is_done:
            await asyncio.sleep(_RETRY_SECONDS)
        return not is_done

    async def _catch_up(self) -> bool:
        """Returns false if a suspended player's game is still to be closed."""
        if not self._has_resumed:
            await self._resume_undoing()
            self._has_resumed = True
        are_closed = await self.suspensions.close_games()
        await self.notices.complete()
        for (id,) in await self._database.read("SELECT league_id FROM stale_leagues"):
            with suppress(NotFound, Damaged):
                await self._leagues.current(id)
            await self._database.write(("DELETE FROM stale_leagues WHERE league_id = ?", [id]))
        return are_closed

    async def _resume_undoing(self) -> None:
        """Reopens the games of an undo that was logged just before a crash.

        Actions run one at a time, so only the last entry can be unfinished.
        """
        for last in await self.log.latest(1):
            if last.action == "undo":
                undone = await self.log.find(last.details.earlier or 0)
                if undone.action in ("close", "suspend"):
                    await self.closings.reopen_each(undone.tables)

"""Reviews players' finished games in the background.

Games that were played here wait until the server is idle. Imported games come by the hundred, so
their reviews go on beside live games, on a thread of low priority.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from splendor.server.coach.exercises import accuracy_and_mistakes
from splendor.server.coach.store import LearningStore
from splendor.server.engine import Solvers
from splendor.server.fairplay.running_games import InPlay
from splendor.server.infra.errors import (
    Damaged,
    DiskTrouble,
    NotFound,
    NotReady,
    Refused,
    WorkFailed,
)
from splendor.server.library.importer import Importer
from splendor.server.players.identity import Visitor
from splendor.server.reviews.reviewer import Reviews
from splendor.server.tables.table import Table

PAUSE_SECONDS = 0.5
_WAITING_SECONDS = 5
"""For this long after asking for their progress, a player is served even on a busy server."""
_MOST_QUEUED = 10_000


class IdleReviews:
    def __init__(
        self,
        store: LearningStore,
        reviews: Reviews,
        solvers: Solvers,
        find: Callable[[str], Awaitable[Table]],
        is_idle: Callable[[], bool],
        importer: Importer,
    ) -> None:
        self._store, self._reviews, self._solvers = store, reviews, solvers
        self._find, self._is_idle, self._importer = find, is_idle, importer
        self._queue: dict[Visitor, float] = {}
        """Maps each player who may have unreviewed games to the time at which their priority ends.

        Until then, their games are reviewed even on a busy server. 0 means no priority.
        """
        self._with_imports: set[Visitor] = set()
        """These players in the queue may have unreviewed imports."""
        self._task: asyncio.Task[None] | None = None

    def add(self, visitor: Visitor, is_waiting: bool = False) -> None:
        if is_waiting or (visitor not in self._queue and len(self._queue) < _MOST_QUEUED):
            self._queue[visitor] = is_waiting * (time.monotonic() + _WAITING_SECONDS)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())

    def add_imports(self, visitor: Visitor) -> None:
        self.add(visitor)
        if visitor in self._queue:
            self._with_imports.add(visitor)

    async def resume(self) -> None:
        """Takes up the reviews of imported games that the last run of the server left undone."""
        with suppress(DiskTrouble):
            for visitor in await self._store.with_unreviewed_imports():
                self.add_imports(visitor)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _work(self) -> None:
        """Reviews one slice of a game for each player in turn."""
        while self._queue:
            now, is_idle = time.monotonic(), self._is_idle()
            due = (v for v, until in self._queue.items() if until > now)
            others = (v for v in self._queue if is_idle or v in self._with_imports)
            visitor = next(due, None) or next(others, None)
            if visitor is None or self._solvers.is_reviewing or self._importer.is_busy:
                await asyncio.sleep(PAUSE_SECONDS)
                continue
            until = self._queue.pop(visitor)
            with suppress(Refused):  # The player's next game or visit queues them again.
                may_review_all = is_idle or until > now
                unreviewed = await self._store.unreviewed(visitor) if may_review_all else []
                if unreviewed := unreviewed or await self._imports_of(visitor):
                    await self._advance_first(unreviewed)
                if unreviewed or not may_review_all:
                    self._queue.setdefault(visitor, until)

    async def _imports_of(self, visitor: Visitor) -> list[tuple[str, int]]:
        self._with_imports.discard(visitor)  # If it came after the query, it could undo an `add`.
        if unreviewed := await self._store.unreviewed_imports(visitor):
            self._with_imports.add(visitor)
        return unreviewed

    async def _advance_first(self, games: list[tuple[str, int]]) -> None:
        """Passes over the copies of running rated games. If all are such, it raises `InPlay`."""
        for game in games[:-1]:
            with suppress(InPlay):
                await self._advance(*game)
                return
        await self._advance(*games[-1])

    async def _advance(self, id: str, seat: int) -> None:
        try:
            table = await self._find(id)
            decisions = await self._reviews.beyond(table, known=table.game.step_count)
            if len(decisions) == table.game.step_count:
                report = await self._solvers.review(
                    table.game.rules, partial(accuracy_and_mistakes, table, seat, decisions)
                )
                await self._store.add_report(id, seat, *report)
        except NotReady:
            await asyncio.sleep(PAUSE_SECONDS)
        except (Damaged, NotFound, WorkFailed):
            await self._store.add_report(id, seat, None, [])

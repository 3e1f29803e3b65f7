"""Reviews players' finished games for their progress page, while the server is otherwise idle."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from splendor.server.coach.exercises import accuracy_and_mistakes
from splendor.server.coach.store import LearningStore
from splendor.server.engine import Solvers
from splendor.server.infra.errors import Damaged, NotReady, Refused, WorkFailed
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
    ) -> None:
        self._store, self._reviews, self._solvers = store, reviews, solvers
        self._find, self._is_idle = find, is_idle
        self._queue: dict[Visitor, float] = {}
        """Maps each player who may have unreviewed games to the time at which their priority ends.

        Until then, their games are reviewed even on a busy server. 0 means no priority.
        """
        self._task: asyncio.Task[None] | None = None

    def add(self, visitor: Visitor, is_waiting: bool = False) -> None:
        if is_waiting or (visitor not in self._queue and len(self._queue) < _MOST_QUEUED):
            self._queue[visitor] = is_waiting * (time.monotonic() + _WAITING_SECONDS)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _work(self) -> None:
        """Reviews one slice of a game for each player in turn."""
        while self._queue:
            now = time.monotonic()
            due = (v for v, until in self._queue.items() if until > now)
            visitor = next(due, None) or (next(iter(self._queue)) if self._is_idle() else None)
            if visitor is None or self._solvers.is_reviewing:
                await asyncio.sleep(PAUSE_SECONDS)
                continue
            until = self._queue.pop(visitor)
            with suppress(Refused):  # The player's next game or visit queues them again.
                if unreviewed := await self._store.unreviewed(visitor):
                    await self._advance(*unreviewed[0])
                    self._queue.setdefault(visitor, until)

    async def _advance(self, id: str, seat: int) -> None:
        try:
            table = await self._find(id)
            decisions = await self._reviews.beyond(table, known=table.game.step_count)
            if len(decisions) == table.game.step_count:
                report = await self._solvers.review(
                    lambda: accuracy_and_mistakes(id, table.game, seat, decisions)
                )
                await self._store.add_report(id, seat, *report)
        except NotReady:
            await asyncio.sleep(PAUSE_SECONDS)
        except (Damaged, WorkFailed):
            await self._store.add_report(id, seat, None, [])

"""Keeps the ladder's ratings up to date, by fitting them again on a thread after games."""

import asyncio
import time
from concurrent.futures import Executor

from splendor.server.infra.workers import Worker
from splendor.server.ladder.accounts import Accounts
from splendor.server.ladder.ratings import FIXED, UNRATED, Rating, ratings_of
from splendor.server.ladder.results import History

_SHORTEST_PAUSE_SECONDS = 0.5
_PAUSE_FOR_A_SECOND = 20
"""After a fit, the next waits this many times as long as it took."""


class Rater:
    def __init__(self, accounts: Accounts, history: History, thread: Executor) -> None:
        self._accounts, self._history, self._thread = accounts, history, thread
        self._ratings: dict[str, Rating] = {}
        self.worker = Worker(self._fit)
        self.has_fitted = asyncio.Event()

    def rating(self, bot: str) -> Rating:
        return FIXED.get(bot) or self._ratings.get(bot, UNRATED)

    async def _fit(self) -> bool:
        began = time.perf_counter()
        owners = {id: account.owner for id, account in self._accounts.by_id.items()}
        latest = {bot: [*self._history.latest.get(bot, ())] for bot in owners}
        try:
            if any(latest.values()):
                job = self._thread.submit(ratings_of, latest, owners)
                self._ratings = await asyncio.wrap_future(job)
        finally:
            self.has_fitted.set()
        took = time.perf_counter() - began
        await asyncio.sleep(max(_SHORTEST_PAUSE_SECONDS, _PAUSE_FOR_A_SECOND * took))
        return False

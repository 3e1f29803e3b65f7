"""Reopening the games that the host has closed, by hand or by suspending a player."""

from collections.abc import Iterable
from contextlib import suppress

from splendor.messages import Message
from splendor.server.infra.database import Database
from splendor.server.infra.errors import Conflict, Damaged, Forbidden, NotFound
from splendor.server.leagues.rounds import Leagues
from splendor.server.reviews.store import ReviewStore
from splendor.server.tables.actions.ending import Reopen
from splendor.server.tables.executor import Executor


class Closings:
    def __init__(self, database: Database, executor: Executor, leagues: Leagues) -> None:
        self._reviews, self._executor, self._leagues = ReviewStore(database), executor, leagues

    async def reopen(self, id: str) -> None:
        """Lets a closed game go on, or raises `Refused` with the reason why it cannot."""
        async with self._leagues.lock, self._executor.locked(id) as live:
            if league := live.table.terms.league:
                with suppress(NotFound, Damaged):
                    undecided = (await self._leagues.store.find(league)).undecided
                    if all(game.table != id for game in undecided):
                        raise Conflict(Message("moderation.league_has_moved_on"))
            await self._executor.commit(live, Reopen())
            await self._reviews.save(id, 0, [])  # An import may have given it a review.

    async def reopen_each(self, ids: Iterable[str]) -> None:
        """Reopens those of the games that can go on."""
        for id in ids:
            with suppress(Conflict, Forbidden, NotFound, Damaged):
                await self.reopen(id)

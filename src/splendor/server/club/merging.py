"""Moving all that a player has to another, or erasing it. After a crash, the work goes on."""

import asyncio
from contextlib import suppress
from itertools import islice

from splendor.server.club.leagues import Leagues
from splendor.server.club.names import ERASED
from splendor.server.club.ratings import Rater
from splendor.server.club.worker import Worker
from splendor.server.errors import Conflict, Damaged, NotFound
from splendor.server.live.executor import Executor
from splendor.server.players.identity import Visitor
from splendor.server.storage.players import PlayerStore
from splendor.server.storage.ratings import REBUILD
from splendor.server.storage.tables import TableStore
from splendor.server.tables import commands
from splendor.server.tables.denial import Denied
from splendor.server.tables.opening import new_holder

_TABLES_AT_ONCE = 6
_PATIENCE_SECONDS = 10


class Merger:
    def __init__(
        self,
        players: PlayerStore,
        tables: TableStore,
        executor: Executor,
        rater: Rater,
        leagues: Leagues,
    ) -> None:
        self._players, self._tables, self._executor = players, tables, executor
        self._rater, self._leagues = rater, leagues
        self.worker = Worker(self._finish_one)

    async def catch_up(self) -> None:
        """Thousands of games take longer, and go on meanwhile."""
        await self.worker.finishes_within(_PATIENCE_SECONDS)

    async def require_apart(self, old: Visitor, new: Visitor) -> None:
        """One player must not come to hold two seats of a game, or two places in a league."""
        for listed in await self._tables.unfinished(old):
            if listed.summary and {old, new} <= {seat.holder for seat in listed.summary.seats}:
                raise Conflict("Both devices have a seat in one game; finish or leave that first.")
        for league in await self._leagues.store.of(old):
            if league.status != "over" and None not in map(league.place_of, (old, new)):
                raise Conflict("Both devices have joined one league, which must end first.")

    async def rename_in_games(self, visitor: Visitor, name: str) -> None:
        for id in await self._tables.ever_at(visitor):
            with suppress(NotFound, Damaged):
                await self._executor.rename(id, visitor, name)

    async def renew_seat_keys(self, visitor: Visitor) -> None:
        for listed in await self._tables.unfinished(visitor):
            with suppress(NotFound, Damaged, Denied):
                async with self._executor.locked(listed.id) as live:
                    for holder in live.table.holders:
                        if holder and holder.visitor == visitor:
                            claim = commands.Claim(new_holder(visitor), holder.key)
                            await self._executor.commit(live, claim)

    async def _finish_one(self) -> bool:
        if not (merge := await self._players.next_merge()):
            return False
        old, new = merge
        if new is None:
            await self._leagues.replace(old, None)  # First, so that no new table is made.
        ids = iter(await self._tables.ever_at(old))
        while some := list(islice(ids, _TABLES_AT_ONCE)):
            await asyncio.gather(*(self._at_table(id, old, new) for id in some))
        await self._leagues.replace(old, new)
        await self._rater.worker.wake()
        async with self._rater.lock:
            was_rated = new and await self._rater.store.standings_of([old])
            await self._players.finish_merge(old, new, *(REBUILD if was_rated else ()))
        self._rater.worker.wake()
        return True

    async def _at_table(self, id: str, old: Visitor, new: Visitor | None) -> None:
        with suppress(NotFound, Damaged):
            if new:
                await self._executor.execute(id, commands.Merge(old, new))
                return
            await self._executor.rename(id, old, ERASED)
            async with self._executor.locked(id) as live:
                is_shared = live.table.members != {old}
                for seat in live.table.seats_played_by(old) if is_shared else ():
                    with suppress(Denied):
                        await self._executor.commit(live, commands.Resign(old, seat))
                with suppress(Denied):
                    if not live.is_closed:
                        await self._executor.commit(live, commands.Leave(old))

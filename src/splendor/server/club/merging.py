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
from splendor.server.tables.renaming import Renaming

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
        for table in (await self._tables.summaries(await self._tables.ever_at(old))).values():
            if table.status != "over" and {old, new} <= {seat.holder for seat in table.seats}:
                raise Conflict("Both devices have a seat in one game; finish or leave that first.")
        for league in await self._leagues.store.of(old):
            if league.status != "over" and None not in map(league.place_of, (old, new)):
                raise Conflict("Both devices have joined one league, which must end first.")

    async def rename_in_games(self, renaming: Renaming) -> None:
        for id in await self._tables.ever_at(renaming.visitor):
            with suppress(NotFound, Damaged):
                await self._executor.rename(id, renaming)

    async def renew_seat_keys(self, visitor: Visitor) -> None:
        for id in await self._tables.ever_at(visitor):
            with suppress(NotFound, Damaged, Denied):
                async with self._executor.locked(id) as live:
                    # Claiming would put a deleted game back on their list.
                    for holder in live.table.holders if visitor in live.table.members else ():
                        if holder and holder.visitor == visitor:
                            claim = commands.Claim(new_holder(visitor), holder.key)
                            await self._executor.commit(live, claim)

    async def _finish_one(self) -> bool:
        if not (merge := await self._players.next_merge()):
            return False
        old, new = merge
        await self._leagues.replace(old, new)  # First, so that no new table is made for `old`.
        ids = iter(await self._tables.ever_at(old))
        while some := list(islice(ids, _TABLES_AT_ONCE)):
            await asyncio.gather(*(self._at_table(id, old, new) for id in some))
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
            await self._executor.rename(id, Renaming(old, ERASED))
            async with self._executor.locked(id) as live:
                is_shared = live.table.members != {old}
                for seat in live.table.seats_played_by(old) if is_shared else ():
                    with suppress(Denied):
                        await self._executor.commit(live, commands.Resign(old, seat))
                with suppress(Denied):
                    if not live.is_closed:
                        await self._executor.commit(live, commands.Leave(old))

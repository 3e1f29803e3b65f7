"""Taking erased players out of leagues and tables, and renaming a player in past games."""

import asyncio
from contextlib import suppress
from functools import partial

from splendor.server.infra.copies import erase_from_upgrade_copies
from splendor.server.infra.database import Database
from splendor.server.infra.errors import Damaged, NotFound
from splendor.server.infra.workers import Worker
from splendor.server.leagues.rounds import Leagues
from splendor.server.players import changes
from splendor.server.players.identity import Visitor
from splendor.server.players.store import ERASED
from splendor.server.tables.actions.ending import Resign
from splendor.server.tables.actions.seating import Leave
from splendor.server.tables.executor import Executor
from splendor.server.tables.history import Renaming
from splendor.server.tables.store import TableStore
from splendor.server.tables.table import Denied

_TABLES_AT_ONCE = 8
_PENDING = "SELECT visitor FROM retired WHERE is_pending AND successor IS NULL"
_ERASED = """WITH RECURSIVE erased AS (
    SELECT visitor FROM retired WHERE successor IS NULL
    UNION SELECT retired.visitor FROM retired JOIN erased ON successor = erased.visitor
) SELECT visitor FROM erased"""


class Eraser:
    """Clears erased players' games in the background. It resumes after a crash."""

    def __init__(
        self, database: Database, tables: TableStore, executor: Executor, leagues: Leagues
    ) -> None:
        self._database, self._tables = database, tables
        self._executor, self._leagues = executor, leagues
        self.worker = Worker(self._advance_each)

    async def rename_in_games(self, renaming: Renaming) -> None:
        for id in await self._tables.ever_at(renaming.visitor):
            with suppress(NotFound, Damaged):
                await self._executor.rename(id, renaming)

    async def _advance_each(self) -> bool:
        """Takes a few tables of each player in turn, so that a long erasure delays no other."""
        pending = await self._database.read(_PENDING)
        for (erased,) in pending:
            await self._leagues.withdraw_everywhere(erased)
            ids = await self._tables.ever_at(erased, _TABLES_AT_ONCE)
            await asyncio.gather(*(self._leave_table(id, erased) for id in ids))
            await self._database.transact(partial(changes.forget_tables, erased=erased, ids=ids))
            if len(ids) < _TABLES_AT_ONCE:
                await self._finish(erased)
        return bool(pending)

    async def _leave_table(self, id: str, erased: Visitor) -> None:
        with suppress(NotFound, Damaged):
            async with self._executor.locked(id) as live:
                is_shared = live.table.members != {erased}
            if is_shared:
                await self._executor.rename(id, Renaming(erased, ERASED))
            async with self._executor.locked(id) as live:
                for seat in live.table.seats_played_by(erased) if is_shared else ():
                    with suppress(Denied):
                        await self._executor.commit(live, Resign(erased, seat))
                with suppress(Denied):
                    if not live.is_closed:
                        await self._executor.commit(live, Leave(erased))

    async def _finish(self, erased: Visitor) -> None:
        everyone = [visitor for (visitor,) in await self._database.read(_ERASED)]
        await asyncio.to_thread(erase_from_upgrade_copies, self._database.path, everyone)
        await self._database.transact(partial(changes.finish_erasing, erased=erased))
        await self._database.empty_log()

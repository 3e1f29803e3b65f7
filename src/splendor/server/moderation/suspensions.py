"""Suspended players, who keep their name and games but cannot play other people."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from sqlite3 import Connection

from splendor.messages import Message
from splendor.server.infra.database import Database
from splendor.server.infra.errors import Damaged, Forbidden, NotFound
from splendor.server.moderation.log import Entry, add_entry
from splendor.server.players.identity import Visitor
from splendor.server.tables.actions.ending import Close
from splendor.server.tables.executor import Executor
from splendor.server.tables.store import TableStore
from splendor.server.tables.table import Table

_QUEUE_LEAGUES = """INSERT OR IGNORE INTO stale_leagues
    SELECT league_id FROM league_members WHERE visitor = ?"""

_log = logging.getLogger(__name__)


class Suspensions:
    def __init__(self, database: Database, tables: TableStore, executor: Executor) -> None:
        self._database, self._tables, self._executor = database, tables, executor
        self._entries: dict[Visitor, int] = {}
        self.listeners: list[Callable[[], Awaitable[object]]] = []
        """Each is called after a player is suspended or reinstated."""

    async def load(self) -> None:
        self._entries = dict(await self._database.read("SELECT visitor, entry FROM suspensions"))

    def entry_of(self, visitor: Visitor) -> int | None:
        """Returns the number of the log entry that suspended the player, if they are suspended."""
        return self._entries.get(visitor)

    def require_clear(self, visitor: Visitor) -> None:
        if visitor in self._entries:
            raise Forbidden(Message("moderation.you_are_suspended"))

    def check_table(self, before: Table | None, after: Table) -> None:
        """Refuses a new or changed table at which a suspended player would play other people."""
        if not self._entries or after.game.over or after.kind != "link":
            return
        players = _players_at(after)
        for newcomer in players - _players_at(before) if before else [after.host]:
            self.require_clear(newcomer)
        if not players.isdisjoint(self._entries):
            raise Forbidden(Message("moderation.rival_is_suspended"))

    async def suspend(self, visitor: Visitor, entry: Entry, original: int | None = None) -> int:
        """Logs the entry and suspends the player. Returns the entry's number.

        When a reinstatement is undone, `original` is the number of the entry that first suspended
        them, so that they are shown its reason again.
        """

        def store(database: Connection) -> int:
            number = add_entry(database, entry)
            database.execute("INSERT INTO suspensions VALUES (?, ?)", (visitor, original or number))
            database.execute(_QUEUE_LEAGUES, [visitor])
            return number

        number = await self._database.transact(store)
        self._entries[visitor] = original or number
        await self._tell_listeners()
        return number

    async def lift(self, visitor: Visitor, entry: Entry) -> int:
        def store(database: Connection) -> int:
            database.execute("DELETE FROM suspensions WHERE visitor = ?", [visitor])
            database.execute(_QUEUE_LEAGUES, [visitor])
            return add_entry(database, entry)

        number = await self._database.transact(store)
        self._entries.pop(visitor, None)
        await self._tell_listeners()
        return number

    async def games_of(self, visitor: Visitor) -> list[str]:
        """Returns the unfinished games that the player has with other people."""
        return [
            id
            for id, _, summary in await self._tables.unfinished(visitor)
            if summary and summary.is_with_others(visitor)
        ]

    async def close_games(self) -> bool:
        """Ends the suspended players' games with other people, which then count for nobody.

        Returns false if one could not be closed. Nobody can move in such a game meanwhile.
        """
        are_closed = True
        for visitor in [*self._entries]:
            for id in await self.games_of(visitor):
                try:
                    with suppress(NotFound, Damaged):
                        await self._executor.execute(id, Close(undoable=True))
                except Exception as error:
                    _log.error(
                        "The table %s… could not be closed (%s).", id[:4], type(error).__name__
                    )
                    are_closed = False
        return are_closed

    async def _tell_listeners(self) -> None:
        for listener in self.listeners:
            await listener()


def _players_at(table: Table) -> set[Visitor]:
    return {player for seat in table.seats if (player := table.player_at(seat))}

"""Tables on disk. One thread owns the database, so the event loop never waits for it."""

import asyncio
import json
import logging
import math
import sqlite3
import time
from collections.abc import Callable, Set
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from splendor import RecordError, dumps, loads
from splendor.server.digests import Digest, digest_of
from splendor.server.errors import Damaged, DiskTrouble
from splendor.server.table import Holder, Table
from splendor.server.visitors import Visitor

T = TypeVar("T")

_log = logging.getLogger(__name__)

_SAVE = """
    INSERT INTO tables
        (id, version, updated, host, holders, origin, rematch, bot_to_move, digest, record)
    VALUES
        (:id, :version, :updated, :host, :holders, :origin, :rematch, :bot, :digest, :record)
    ON CONFLICT (id) DO UPDATE SET
        (version, updated, host, holders, origin, rematch, bot_to_move, digest, record) =
        (:version, :updated, :host, :holders, :origin, :rematch, :bot, :digest, :record)
"""
_KEPT = "FROM keepers JOIN tables ON id = table_id WHERE visitor = ?"
_TROUBLES = {sqlite3.SQLITE_FULL: "is full", sqlite3.SQLITE_READONLY: "is read-only"}


class Store:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "store")
        self._last_update = 0.0

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()

    async def save(self, table: Table, stored_keepers: Set[Visitor]) -> None:
        """When this returns, the table is on disk. When it raises, the disk is as it was."""
        # No two are equal, so that a time can mark a place in a list.
        self._last_update = max(time.time(), math.nextafter(self._last_update, math.inf))
        row = {
            "id": table.id,
            "version": table.version,
            "updated": self._last_update,
            "host": table.host,
            "holders": json.dumps([held and [held.visitor, held.key] for held in table.holders]),
            "origin": table.origin,
            "rematch": table.rematch,
            "bot": table.bot_to_move,
            "digest": json.dumps(digest_of(table)),
            "record": dumps(table.game),
        }

        def write(database: sqlite3.Connection) -> None:
            database.execute(_SAVE, row)
            if table.keepers != stored_keepers:
                database.execute("DELETE FROM keepers WHERE table_id = ?", [table.id])
                keepers = [(visitor, table.id) for visitor in table.keepers]
                database.executemany("INSERT INTO keepers VALUES (?, ?)", keepers)

        await self._transact(write)

    async def delete(self, id: str) -> None:
        await self._rows("DELETE FROM tables WHERE id = ?", id)

    async def unlist(self, id: str, visitor: Visitor) -> None:
        await self._rows("DELETE FROM keepers WHERE table_id = ? AND visitor = ?", id, visitor)

    async def load(self, id: str) -> Table | None:
        rows = await self._rows(
            "SELECT version, host, holders, origin, rematch, record,"
            " (SELECT json_group_array(visitor) FROM keepers WHERE table_id = id)"
            " FROM tables WHERE id = ?",
            id,
        )
        if not rows:
            return None
        version, host, holders, origin, rematch, record, keepers = rows[0]
        try:
            game = loads(record)
        except RecordError as error:
            _log.error("The record of table %s is damaged: %s", id, error)  # It may name cards.
            raise Damaged("The stored record of this game is damaged.") from None
        seats = [Holder(*held) if held else None for held in json.loads(holders)]
        table = Table(game, seats, host, set(json.loads(keepers)), origin, rematch, id, version)
        table.update_log()
        return table

    async def kept_by(
        self, visitor: Visitor, before: float, limit: int
    ) -> list[tuple[Digest, float]]:
        """Newest first, each with the time of its last change."""
        query = f"SELECT digest, updated {_KEPT} AND updated < ? ORDER BY updated DESC LIMIT ?"
        rows = await self._rows(query, visitor, before, limit)
        return [(json.loads(digest), updated) for digest, updated in rows]

    async def solo_games(self, visitor: Visitor) -> list[Digest]:
        query = f"SELECT digest {_KEPT} AND json_extract(digest, '$.kind') = 'solo'"
        return [json.loads(digest) for (digest,) in await self._rows(query, visitor)]

    async def count(self, visitor: Visitor) -> tuple[int, int]:
        """The visitor's tables, and everybody's."""
        query = "SELECT count(*), (SELECT count(*) FROM tables) FROM keepers WHERE visitor = ?"
        ((kept, stored),) = await self._rows(query, visitor)
        return kept, stored

    async def waiting_for_bots(self) -> list[str]:
        rows = await self._rows("SELECT id FROM tables WHERE bot_to_move IS NOT NULL")
        return [id for (id,) in rows]

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return await self._transact(lambda database: database.execute(query, values).fetchall())

    async def _transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def transaction() -> T:
            with self._database as database:
                return work(database)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, transaction)
        except sqlite3.DatabaseError as error:
            _log.error("The database failed: %s", error)
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            trouble = _TROUBLES.get(code, "is full or failing")
            raise DiskTrouble(f"The server's disk {trouble}, so nothing was changed.") from None

"""The one thread that uses the database, so that the event loop never waits for the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from splendor.server.errors import DiskTrouble

T = TypeVar("T")
Statement = tuple[str, Sequence[object] | dict[str, object]]

_log = logging.getLogger(__name__)
_TROUBLES = {sqlite3.SQLITE_FULL: "is full", sqlite3.SQLITE_READONLY: "is read-only"}


class Disk:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "disk")
        self._queued: list[Statement] = []
        self._next_commit: asyncio.Task[None] | None = None
        self._committing = asyncio.Lock()

    async def close(self) -> None:
        await asyncio.wait([self._commit_soon()])
        self._thread.shutdown()
        self._database.close()

    async def read(self, query: str, *values: object) -> list[Any]:
        return await self._run(lambda: self._database.execute(query, values).fetchall())

    async def write(self, *statements: Statement) -> None:
        """All of them are on disk when this returns, and none if it raises.

        Writes that come during a commit share the next, so a slow disk adds delay but no backlog.
        """
        self._queued += statements
        await asyncio.shield(self._commit_soon())

    def _commit_soon(self) -> asyncio.Task[None]:
        self._next_commit = self._next_commit or asyncio.create_task(self._commit())
        return self._next_commit

    async def _commit(self) -> None:
        async with self._committing:
            statements, self._queued, self._next_commit = self._queued, [], None
            await self._run(lambda: self._transact(statements))

    def _transact(self, statements: list[Statement]) -> None:
        with self._database:
            for statement in statements:
                self._database.execute(*statement)

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.DatabaseError as error:
            _log.error("The database failed: %s", error)
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            trouble = _TROUBLES.get(code, "is full or failing")
            raise DiskTrouble(f"The server's disk {trouble}, so nothing was changed.") from None

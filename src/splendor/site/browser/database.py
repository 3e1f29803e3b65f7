"""A SQLite database that lives in memory, and stores the pages that each commit has changed.

SQLite appends changed pages to its write-ahead log. They are read from there, and move into the
main file only once the browser has stored them. So that file holds just the confirmed commits.
"""

import asyncio
import sqlite3
import struct
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from splendor.messages import Message
from splendor.server.infra.copies import connect
from splendor.server.infra.database import Database, refusal_of
from splendor.server.infra.database_file import migrate, require_usable
from splendor.server.infra.errors import DiskTrouble

T = TypeVar("T")

Save = Callable[[list[tuple[int, bytes]], int], Awaitable[str | None]]
"""It stores numbered pages, all or none, and drops any beyond the given number of pages.

It returns nothing if that worked. Otherwise it returns `full` if there was no room, `replaced` if
another tab has taken over, or `failed`.
"""

_LOG_HEADER, _FRAME_HEADER = struct.Struct(">8xI20x"), struct.Struct(">II16x")


class PagedDatabase(Database):
    def __init__(self, path: Path, pages: Iterable[bytes], save: Save) -> None:
        self._save, self._lock = save, asyncio.Lock()
        self._transactions: set[asyncio.Task[Any]] = set()
        self._in_doubt: set[int] = set()
        """A save that reports a failure may still have stored these, so the next rewrites them."""
        super().__init__(path, _opened(path, b"".join(pages)))

    async def upgrade(self) -> None:
        """Creates or migrates the tables, and stores all of that at once or none of it."""
        require_usable(self.writer, self.path)
        self.writer.execute("PRAGMA foreign_keys = OFF")
        migrate(self.writer)
        self.writer.execute("PRAGMA foreign_keys = ON")
        await self._store()

    def close(self) -> None:
        self.writer.close()

    async def read(self, query: str, *values: object) -> list[Any]:
        async with self._lock:
            try:
                return self.writer.execute(query, values).fetchall()
            except sqlite3.DatabaseError as error:
                raise refusal_of(error) from None

    def transact(self, work: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        transaction = asyncio.create_task(self._transact(work))
        self._transactions.add(transaction)
        transaction.add_done_callback(self._transactions.discard)
        return asyncio.shield(transaction)

    async def empty_log(self) -> None:
        """Does nothing, because the log is emptied after every transaction."""

    async def _transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        async with self._lock:
            try:
                with self.writer:
                    self.writer.execute("BEGIN IMMEDIATE")
                    result = work(self.writer)
            except Exception as error:
                self.writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                raise refusal_of(error) from None
            await self._store()
            return result

    async def _store(self) -> None:
        pages, count = committed_pages(Path(f"{self.path}-wal").read_bytes())
        if pages:
            pages = {n: self._page(n) for n in self._in_doubt - pages.keys() if n <= count} | pages
            if failure := await self._save(sorted(pages.items()), count):
                self._in_doubt |= pages.keys()
                confirmed = self.path.read_bytes()
                self.writer.close()
                self.writer, self._has_failed = _opened(self.path, confirmed), True
                code = "server.browser.full" if failure == "full" else "server.browser.failed"
                raise DiskTrouble(Message(code))
            self._in_doubt.clear()
        self.writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _page(self, number: int) -> bytes:
        (size,) = self.writer.execute("PRAGMA page_size").fetchone()
        with self.path.open("rb") as file:
            file.seek((number - 1) * size)
            return file.read(size).ljust(size, b"\0")


def _opened(path: Path, content: bytes) -> sqlite3.Connection:
    path.write_bytes(content)
    connection = connect(path)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # Then the log needs no shared memory.
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    connection.execute("PRAGMA synchronous = OFF")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def committed_pages(log: bytes) -> tuple[dict[int, bytes], int]:
    """Returns the pages that a log's commits wrote, and how many pages the database then has.

    The log's layout is in section 4 of SQLite's "Database File Format". A frame that ends a commit
    holds the number of pages, and any other holds zero.
    """
    pages, pending, count = dict[int, bytes](), dict[int, bytes](), 0
    if log:
        (size,) = _LOG_HEADER.unpack_from(log)
        for frame in range(_LOG_HEADER.size, len(log), _FRAME_HEADER.size + size):
            number, pages_after = _FRAME_HEADER.unpack_from(log, frame)
            start = frame + _FRAME_HEADER.size
            pending[number] = log[start : start + size]
            if pages_after:
                pages, pending, count = pages | pending, {}, pages_after
    return {number: page for number, page in pages.items() if number <= count}, count

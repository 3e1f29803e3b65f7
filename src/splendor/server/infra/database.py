"""The SQLite database, as the features use it and as a server runs it."""

import asyncio
import json
import logging
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from splendor.messages import Message
from splendor.server.infra.errors import Conflict, DiskTrouble, Refused, StaleWrite

T = TypeVar("T")

_SLOW_COMMIT_SECONDS = 0.25

_log = logging.getLogger(__name__)
_TROUBLES = {
    sqlite3.SQLITE_FULL: "server.disk.full",
    sqlite3.SQLITE_READONLY: "server.disk.read_only",
    sqlite3.SQLITE_IOERR: "server.disk.failing",
    sqlite3.SQLITE_BUSY: "server.disk.locked",
    sqlite3.SQLITE_CORRUPT: "server.disk.corrupt",
    sqlite3.SQLITE_NOTADB: "server.disk.corrupt",
}

Statement = tuple[str, Sequence[object]]


class _Write(NamedTuple):
    work: Callable[[sqlite3.Connection], object]
    done: asyncio.Future[Any]


_STOP: list[_Write] = []


class Database(ABC):
    def __init__(self, path: Path, writer: sqlite3.Connection) -> None:
        self.path, self.writer = path, writer
        self._has_failed = False

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    async def read(self, query: str, *values: object) -> list[Any]:
        """Returns the rows of a query, which sees only what is on disk."""

    @abstractmethod
    def transact(self, work: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        """Runs `work` in one transaction, in order with all writes. It may raise `Refused`."""

    @abstractmethod
    async def empty_log(self) -> None:
        """Empties the write-ahead log, which still holds old versions of what was deleted."""

    @property
    def is_stalled(self) -> bool:
        """Tells whether a commit has failed since `check_writable` last passed."""
        return self._has_failed

    async def check_writable(self) -> None:
        """Raises `DiskTrouble` unless the disk has room for more than any move needs."""
        await self.write(
            ("REPLACE INTO settings VALUES ('room', zeroblob(65536))", ()),
            ("DELETE FROM settings WHERE name = 'room'", ()),
        )
        self._has_failed = False

    async def read_many(self, columns: Sequence[str], source: str, *values: object) -> list[Any]:
        """Returns many rows quickly, in no fixed order. A damaged cell is None.

        SQLite packs them into one JSON text, because the thread would otherwise wait for the
        interpreter's lock at each row.
        """
        cells = ", ".join(f"CASE typeof({c}) WHEN 'blob' THEN NULL ELSE {c} END" for c in columns)
        query = f"SELECT json_group_array(json_array({cells})) {source}"
        ((rows,),) = await self.read(query, *values)
        return list(json.loads(rows))

    def write(self, *statements: Statement) -> asyncio.Future[None]:
        """Runs the statements in one transaction. They are on disk when the future is done."""

        def execute(connection: sqlite3.Connection) -> None:
            for statement in statements:
                connection.execute(*statement)

        return self.transact(execute)


class ThreadedDatabase(Database):
    """One thread writes and one reads, so the event loop never waits for the disk."""

    def __init__(self, path: Path, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        super().__init__(path, writer)
        self._reader = reader
        self._commit_began: float | None = None
        self._writes: SimpleQueue[list[_Write]] = SimpleQueue()
        self._gathered: list[_Write] = []
        self._writing = Thread(target=self._write_all, name="write", daemon=True)
        self._reading = ThreadPoolExecutor(1, "read")
        self._writing.start()

    def close(self) -> None:
        """Finishes the queued writes, and closes the database."""
        self._hand_over()
        self._writes.put(_STOP)
        self._writing.join()
        self._reading.shutdown()
        self._reader.close()
        self.writer.close()

    @property
    def is_stalled(self) -> bool:
        """Also tells whether a commit is stuck."""
        began = self._commit_began
        return self._has_failed or bool(began and time.monotonic() - began > _SLOW_COMMIT_SECONDS)

    async def read(self, query: str, *values: object) -> list[Any]:
        def rows() -> list[Any]:
            try:
                return self._reader.execute(query, values).fetchall()
            except sqlite3.DatabaseError as error:
                raise refusal_of(error) from None

        return await asyncio.wrap_future(self._reading.submit(rows))

    def transact(self, work: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        loop = asyncio.get_running_loop()
        if not self._gathered:
            loop.call_soon(self._hand_over)  # It gathers the writes of this pass of the loop.
        self._gathered.append(_Write(work, loop.create_future()))
        return self._gathered[-1].done

    async def empty_log(self) -> None:
        def checkpoint() -> None:
            with suppress(sqlite3.Error):
                self._reader.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await asyncio.wrap_future(self._reading.submit(checkpoint))

    def _hand_over(self) -> None:
        self._writes.put(self._gathered)
        self._gathered = []

    def _write_all(self) -> None:
        """Commits all waiting writes together, so that a slow disk builds up no backlog."""
        while True:
            batch = [self._writes.get()]
            while not self._writes.empty():
                batch.append(self._writes.get())
            if writes := [write for gathered in batch for write in gathered]:
                self._commit(writes)
            if any(gathered is _STOP for gathered in batch):
                return

    def _commit(self, writes: list[_Write]) -> None:
        self._commit_began = time.monotonic()
        outcomes: Sequence[object]
        try:
            with self.writer:
                self.writer.execute("BEGIN IMMEDIATE")
                outcomes = [write.work(self.writer) for write in writes]
        except Exception as error:
            if len(writes) > 1 and not isinstance(error, sqlite3.OperationalError):
                for write in writes:  # One is at fault, and must not fail the others.
                    self._commit([write])
                return
            outcomes = [refusal_of(error) for _ in writes]
            if isinstance(outcomes[0], DiskTrouble):
                self._has_failed = True
        self._commit_began = None
        writes[0].done.get_loop().call_soon_threadsafe(_settle, writes, outcomes)


def _settle(writes: list[_Write], outcomes: Sequence[object]) -> None:
    for (_, done), outcome in zip(writes, outcomes):
        if done.cancelled():
            continue
        if isinstance(outcome, Refused):
            done.set_exception(outcome)
        else:
            done.set_result(outcome)


def refusal_of(error: Exception) -> Refused:
    if isinstance(error, Refused):
        return error
    code = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_CONSTRAINT_TRIGGER:  # See `migrations/identity.py`.
        return Conflict(Message("server.player_changed"))
    if code & 0xFF == sqlite3.SQLITE_CONSTRAINT:
        return StaleWrite(Message("server.stale_write"))
    _log.error("The database failed: %s", error)
    return DiskTrouble(Message(_TROUBLES.get(code & 0xFF, "server.disk.failed")))


async def setting(database: Database, name: str, first: str) -> str:
    """Returns a stored setting. If there is none yet, `first` is stored and returned."""
    await database.write(("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, first)))
    ((value,),) = await database.read("SELECT value FROM settings WHERE name = ?", name)
    return str(value)

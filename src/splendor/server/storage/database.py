"""One thread that writes and one that reads, so that the event loop never waits for the disk."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from splendor.server.errors import DiskTrouble, Refused, StaleWrite

Statement = tuple[str, Sequence[object]]

_log = logging.getLogger(__name__)
_TROUBLES = {
    sqlite3.SQLITE_FULL: "The server's disk is full",
    sqlite3.SQLITE_READONLY: "The server's disk is read-only",
    sqlite3.SQLITE_IOERR: "The server's disk is full or failing",
    sqlite3.SQLITE_BUSY: "Another program has locked the server's database",
    sqlite3.SQLITE_CORRUPT: "The server's database is corrupt",
    sqlite3.SQLITE_NOTADB: "The server's database is corrupt",
}


class _Write(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None]


_STOP: list[_Write] = []


class Database:
    def __init__(self, writer: sqlite3.Connection, reader: sqlite3.Connection) -> None:
        self.writer, self._reader = writer, reader
        self._writes: SimpleQueue[list[_Write]] = SimpleQueue()
        self._gathered: list[_Write] = []
        self._writing = Thread(target=self._write_all, name="write", daemon=True)
        self._reading = ThreadPoolExecutor(1, "read")
        self._writing.start()

    def close(self) -> None:
        """What was queued is written first."""
        self._hand_over()
        self._writes.put(_STOP)
        self._writing.join()
        self._reading.shutdown()
        self._reader.close()
        self.writer.close()

    async def read(self, query: str, *values: object) -> list[Any]:
        def rows() -> list[Any]:
            try:
                return self._reader.execute(query, values).fetchall()
            except sqlite3.DatabaseError as error:
                raise _refusal(error) from None

        return await asyncio.wrap_future(self._reading.submit(rows))

    async def read_many(self, columns: Sequence[str], source: str, *values: object) -> list[Any]:
        """Rows in no certain order, with None for a cell that damage has made a blob.

        They come as one JSON text: for each separate row the thread would wait for the
        interpreter's lock again.
        """
        cells = ", ".join(f"CASE typeof({c}) WHEN 'blob' THEN NULL ELSE {c} END" for c in columns)
        query = f"SELECT json_group_array(json_array({cells})) {source}"
        ((rows,),) = await self.read(query, *values)
        return list(json.loads(rows))

    def write(self, *statements: Statement) -> asyncio.Future[None]:
        """All of them are on disk when this is done, and none if it fails."""
        loop = asyncio.get_running_loop()
        if not self._gathered:
            loop.call_soon(self._hand_over)  # With the others of this pass of the loop.
        self._gathered.append(_Write(statements, loop.create_future()))
        return self._gathered[-1].done

    def _hand_over(self) -> None:
        self._writes.put(self._gathered)
        self._gathered = []

    def _write_all(self) -> None:
        """Writes that come during a commit share the next: a slow disk adds delay, no backlog."""
        while True:
            batch = [self._writes.get()]
            while not self._writes.empty():
                batch.append(self._writes.get())
            if writes := [write for gathered in batch for write in gathered]:
                self._commit(writes)
            if any(gathered is _STOP for gathered in batch):
                return

    def _commit(self, writes: list[_Write]) -> None:
        failure = None
        try:
            with self.writer:
                for write in writes:
                    for statement in write.statements:
                        self.writer.execute(*statement)
        except Exception as error:
            if len(writes) > 1 and not isinstance(error, sqlite3.OperationalError):
                for write in writes:  # One is at fault, and must not fail the others.
                    self._commit([write])
                return
            failure = error
        writes[0].done.get_loop().call_soon_threadsafe(_settle, writes, failure)


def _settle(writes: list[_Write], failure: Exception | None) -> None:
    for _, done in writes:
        if done.cancelled():
            continue
        if failure:
            done.set_exception(_refusal(failure))
        else:
            done.set_result(None)


def _refusal(error: Exception) -> Refused:
    _log.error("The database failed: %s", error)
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_CONSTRAINT:
        return StaleWrite("Another program has changed this table, so nothing was changed.")
    trouble = _TROUBLES.get(code, "The server's database has failed")
    return DiskTrouble(f"{trouble}, so nothing was changed.")

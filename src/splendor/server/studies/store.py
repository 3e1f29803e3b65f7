"""Stores studies. Each change checks the owner and the version inside its transaction."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress
from sqlite3 import Connection

from splendor.messages import Message
from splendor.server.infra.database import Database
from splendor.server.infra.errors import Conflict, Forbidden, NotFound
from splendor.server.infra.limits import Throttle
from splendor.server.players.identity import Visitor, random_letters
from splendor.server.studies import study as limits
from splendor.server.studies.study import Study

_COLUMNS = "id, visitor, CAST(name AS TEXT), version, updated, CAST(record AS TEXT)"
_ONE = f"SELECT {_COLUMNS} FROM studies WHERE id = ?"


class StudyStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.saves = Throttle(limits.SAVES)

    async def get(self, id: str) -> Study:
        return _found(await self._database.read(_ONE, id))

    async def listed(self, visitor: Visitor) -> list[tuple[str, str, float]]:
        """Returns the id, name and time of each of a player's studies, the latest first."""
        query = "SELECT id, CAST(name AS TEXT), updated FROM studies WHERE visitor = ?"
        return await self._database.read(f"{query} ORDER BY updated DESC", visitor)

    async def files(self, visitor: Visitor) -> AsyncIterator[tuple[str, str]]:
        """Yields a path and a record for each of a player's studies, for the ZIP of their data."""
        for id, _, _ in await self.listed(visitor):
            with suppress(NotFound):
                yield f"studies/{id}.splendor", (await self.get(id)).record

    async def add(self, visitor: Visitor, name: str, record: str) -> Study:
        study = Study(random_letters(16), visitor, name, 1, time.time(), record)

        def insert(database: Connection) -> Study:
            query = "SELECT count(*), total(visitor = ?) FROM studies"
            everyones, own = database.execute(query, [visitor]).fetchone()
            if own >= limits.MOST_STUDIES:
                raise Conflict(Message("studies.too_many", most=limits.MOST_STUDIES))
            if everyones >= limits.MOST_ON_SERVER:
                raise Conflict(Message("studies.server_full"))
            database.execute("INSERT INTO studies VALUES (?, ?, ?, ?, ?, ?)", study)
            return study

        return await self._database.transact(insert)

    async def save(self, id: str, visitor: Visitor, version: int, record: str) -> Study:
        """Replaces the record of that version. Sending the stored record again changes nothing."""

        def replace(database: Connection) -> Study:
            if (study := _owned(database, id, visitor)).record == record:
                return study
            if study.version != version:
                raise Conflict(Message("studies.changed_elsewhere"))
            study = study._replace(version=version + 1, updated=time.time(), record=record)
            database.execute("REPLACE INTO studies VALUES (?, ?, ?, ?, ?, ?)", study)
            return study

        return await self._database.transact(replace)

    async def rename(self, id: str, visitor: Visitor, name: str) -> Study:
        def rename(database: Connection) -> Study:
            study = _owned(database, id, visitor)
            database.execute("UPDATE studies SET name = ? WHERE id = ?", (name, id))
            return study._replace(name=name)

        return await self._database.transact(rename)

    async def delete(self, id: str, visitor: Visitor) -> None:
        def delete(database: Connection) -> None:
            _owned(database, id, visitor)
            database.execute("DELETE FROM studies WHERE id = ?", [id])

        await self._database.transact(delete)


def _owned(database: Connection, id: str, visitor: Visitor) -> Study:
    study = _found(database.execute(_ONE, [id]).fetchall())
    if study.visitor != visitor:
        raise Forbidden(Message("studies.not_yours"))
    return study


def _found(rows: list[Study]) -> Study:
    if not rows:
        raise NotFound(Message("studies.not_found"))
    return Study(*rows[0])

"""Stores what the library adds to tables: aliases, claimed seats and fingerprints."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from splendor.messages import Message
from splendor.server.infra.database import Database, Statement
from splendor.server.infra.errors import NotFound
from splendor.server.library.claims import IMPORTS, matching_seats
from splendor.server.players.identity import Visitor
from splendor.server.players.names import likeness
from splendor.server.reviews.store import is_outdated
from splendor.server.tables.store import IS_UNFINISHED

_LISTED = "visitor_tables JOIN tables ON id = table_id"
_IS_KNOWN = f"SELECT 1 FROM {_LISTED} WHERE fingerprint = ? AND visitor = ?"
_ACCURACIES = f"""(
    SELECT group_concat(seat || ' ' || CAST(accuracy AS REAL), ' ') FROM reports
    WHERE reports.table_id = id AND NOT {is_outdated("id")}
)"""
_DELETE = """DELETE FROM tables WHERE id = ?1
    AND NOT EXISTS (SELECT 1 FROM visitor_tables WHERE table_id = ?1 AND visitor != ?2)"""


class Row(msgspec.Struct, array_like=True):
    """A table on a player's list. The fields from `file` on are set only for their imports."""

    id: str
    updated: float
    summary: str | None
    accuracies: str | None
    """Each seat that has been reported on, followed by its accuracy, with spaces between all."""
    file: str | None
    day: str | None
    seat: int | None
    is_chosen: bool | None

    @property
    def is_imported(self) -> bool:
        return self.is_chosen is not None

    def accuracy_at(self, seat: int) -> float | None:
        words = (self.accuracies or "").split()
        return next((float(a) for at, a in zip(words[::2], words[1::2]) if at == str(seat)), None)


class NewGame(NamedTuple):
    fingerprint: bytes
    creation: list[Statement]


class LibraryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def rows(self, visitor: Visitor) -> list[Row]:
        """Returns every table on the visitor's list, newest first."""
        columns = "id", "CAST(updated AS REAL)", "CAST(summary AS TEXT)", _ACCURACIES
        source = f"FROM {_LISTED} LEFT JOIN imports USING (visitor, table_id) WHERE visitor = ?"
        rows = []
        for cells in await self._database.read_many(
            (*columns, "file", "day", "seat", "is_chosen"), source, visitor
        ):
            with suppress(ValueError):  # A damaged row costs only itself.
                rows.append(msgspec.convert(cells, Row, strict=False))
        return sorted(rows, key=lambda row: (-row.updated, row.id))

    async def add(self, visitor: Visitor, games: Sequence[NewGame]) -> list[bool]:
        """Stores the games that the visitor does not have yet, and says which those were."""

        def add_new(database: Connection, game: NewGame) -> bool:
            is_new = not database.execute(_IS_KNOWN, (game.fingerprint, visitor)).fetchall()
            for statement in game.creation if is_new else ():
                database.execute(*statement)
            return is_new

        return await self._database.transact(lambda db: [add_new(db, game) for game in games])

    async def without_fingerprint(self, visitor: Visitor) -> list[str]:
        """Returns the visitor's games that ended before fingerprints were stored."""
        lacks_one = f"fingerprint IS NULL AND NOT {IS_UNFINISHED}"
        query = f"SELECT id FROM {_LISTED} WHERE visitor = ? AND {lacks_one}"
        return [id for (id,) in await self._database.read(query, visitor)]

    async def set_fingerprint(self, id: str, fingerprint: bytes) -> None:
        update = "UPDATE tables SET fingerprint = ? WHERE id = ?"
        await self._database.write((update, (fingerprint, id)))

    async def aliases(self, visitor: Visitor) -> list[str]:
        query = "SELECT CAST(name AS TEXT) FROM aliases WHERE visitor = ? ORDER BY likeness"
        return [name for (name,) in await self._database.read(query, visitor)]

    async def set_aliases(self, visitor: Visitor, names: Sequence[str]) -> None:
        add = "INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)"
        await self._database.write(
            ("DELETE FROM aliases WHERE visitor = ?", [visitor]),
            *((add, (visitor, likeness(name), name)) for name in names),
            matching_seats(visitor),
        )

    async def require_imported(self, visitor: Visitor, id: str) -> None:
        query = f"SELECT 1 FROM {IMPORTS} WHERE visitor = ? AND id = ?"
        if not await self._database.read(query, visitor, id):
            raise NotFound(Message("library.not_imported"))

    async def choose_seat(self, id: str, seat: int | None) -> None:
        update = "UPDATE imports SET seat = ?, is_chosen = 1 WHERE table_id = ?"
        await self._database.write((update, (seat, id)))

    async def delete(self, visitor: Visitor, ids: Sequence[str]) -> None:
        """Deletes finished tables, except any that are on somebody else's list too."""
        await self._database.write(*((_DELETE, (id, visitor)) for id in ids))

"""The ledger, which keeps every player's results even after their tables are deleted.

Rows are added in the transaction that ends a game. Only joining two players changes a row.
"""

import json
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from splendor.server.infra.database import Database, Statement
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Result

_SEQUENCE = """coalesce(
    (SELECT sequence FROM results WHERE table_id = ?1), (SELECT max(sequence) + 1 FROM results), 1
)"""
"""The seats of one game share a number, which is higher than that of any earlier game."""
_QUEUE = "INSERT INTO unrated SELECT table_id, sequence FROM results WHERE table_id = ? LIMIT 1"
_IS_LISTED = """EXISTS (
    SELECT 1 FROM visitor_tables AS listed
    WHERE listed.visitor = results.visitor AND listed.table_id = results.table_id
)"""
_FIELDS = Result.__struct_fields__
_COLUMNS = [{"table": "table_id", "left": "left_as"}.get(field, field) for field in _FIELDS]
_JSON_FIELDS = "rules", "rivals"
_ENTER = f"""INSERT INTO results (sequence, {", ".join(_COLUMNS)}, ended)
    VALUES ({_SEQUENCE}, ?1{", ?" * len(_COLUMNS)})"""


class Entry(msgspec.Struct, array_like=True):
    ended: float
    is_listed: bool
    """This is true while the game's table is still on the player's list."""
    result: Result


def entries_for(results: Iterable[Result], ended: float) -> list[Statement]:
    """Returns the statements that enter results. A game opened from a record is not entered."""
    counted = [result for result in results if result.origin != "record"]
    rated = {result.table for result in counted if result.place}
    entries: list[Statement] = [(_ENTER, _values(result, ended)) for result in counted]
    return entries + [(_QUEUE, [id]) for id in rated]


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def solo(self, visitor: Visitor) -> list[Entry]:
        return await self._entries("counted_results", visitor, "players = 1")

    async def of(self, visitor: Visitor) -> list[Entry]:
        """Returns the visitor's results as they were played, in the order of their entry."""
        return await self._entries("results", visitor)

    async def counted(self, visitor: Visitor) -> list[Entry]:
        """Returns the same results without void games, and with the host's corrections."""
        return await self._entries("counted_results", visitor)

    async def _entries(self, table: str, visitor: Visitor, condition: str = "1") -> list[Entry]:
        source = f"FROM {table} AS results WHERE visitor = ? AND {condition}"
        columns = "sequence", "ended", _IS_LISTED, *_COLUMNS
        rows = await self._database.read_many(columns, source, visitor)
        rows.sort(key=lambda row: row[0] if isinstance(row[0], int) else 0)
        entries = []
        for _, ended, is_listed, *row in rows:
            with suppress(ValueError):  # A damaged row costs only itself.
                result = dict(zip(_FIELDS, row))
                result |= {name: json.loads(str(result[name] or [])) for name in _JSON_FIELDS}
                entries.append(msgspec.convert([ended, is_listed, result], Entry, strict=False))
        return entries


def _values(result: Result, ended: float) -> tuple[object, ...]:
    values = msgspec.to_builtins(result)
    values |= {name: json.dumps(values[name]) for name in _JSON_FIELDS}
    return *values.values(), ended

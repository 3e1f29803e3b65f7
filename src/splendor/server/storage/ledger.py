"""The ledger of results.

Rows are added in the transaction that ends a game, and never changed
but for whose they are.
"""

import json
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from splendor.rules.variant import Rules
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Result
from splendor.server.storage.database import Database, Statement

_ENTER = f"INSERT INTO results VALUES (?{', ?' * 17})"
_IS_LISTED = """EXISTS (
    SELECT 1 FROM visitor_tables AS listed
    WHERE listed.visitor = results.visitor AND listed.table_id = results.table_id
)"""
_RULES = ("solo", "goal", "target", "takes")
_REST = ("origin", "assisted", "day", "won", "points", "turns", "left_as", "rivals", "place")
_COLUMNS = ("ended", _IS_LISTED, *_RULES, "table_id", "seat", "visitor", "players", *_REST)
_FIELDS = [field for field in Result.__struct_fields__ if field != "rules"]


class Entry(msgspec.Struct, array_like=True):
    ended: float
    is_listed: bool
    """Whether its table is still on the player's list."""
    result: Result


def entries_for(results: Iterable[Result], ended: float) -> list[Statement]:
    """A game that came as a record counts in no results."""
    counted = [result for result in results if result.origin != "record"]
    rated = {result.table for result in counted if result.place}
    entries: list[Statement] = [(_ENTER, _values(result, ended)) for result in counted]
    return entries + [("INSERT INTO unrated VALUES (?, ?)", (id, ended)) for id in rated]


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def solo(self, visitor: Visitor) -> list[Entry]:
        return await self.of(visitor, "solo NOT NULL")

    async def of(self, visitor: Visitor, condition: str = "1") -> list[Entry]:
        """Oldest first."""
        source = f"FROM results WHERE visitor = ? AND {condition}"
        entries = []
        for ended, is_listed, *row in await self._database.read_many(_COLUMNS, source, visitor):
            with suppress(ValueError):  # A damaged row costs only itself.
                rules, rest = Rules(*row[: len(_RULES)]), row[len(_RULES) :]
                result = dict(zip(_FIELDS, rest), rules=rules)
                result["rivals"] = json.loads(str(result["rivals"] or []))
                entries.append(msgspec.convert([ended, is_listed, result], Entry, strict=False))
        return sorted(entries, key=lambda entry: entry.ended)


def _values(result: Result, ended: float) -> tuple[object, ...]:
    rules = result.rules
    return (
        *(result.table, result.seat, result.visitor, ended, result.players),
        *(rules.solo, rules.goal, rules.target, rules.takes),
        *(result.origin, result.assisted, result.day, result.won, result.points, result.turns),
        *(result.left, json.dumps(result.rivals), result.place),
    )

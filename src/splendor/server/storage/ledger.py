"""The ledger of results. Rows are added in the transaction that ends a game, and never changed."""

from collections.abc import Iterable

import msgspec

from splendor.server.players.identity import Visitor
from splendor.server.players.results import Result
from splendor.server.storage.database import Database, Statement

_ENTER = "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_ROW = """json_array(
    ended,
    EXISTS (
        SELECT 1 FROM visitor_tables AS listed
        WHERE listed.visitor = results.visitor AND listed.table_id = results.table_id
    ),
    json_object(
        'table', table_id, 'seat', seat, 'visitor', visitor, 'players', players,
        'rules', json_object('solo', solo, 'goal', goal, 'target', target, 'takes', takes),
        'origin', origin, 'assisted', assisted, 'day', day, 'won', won, 'points', points,
        'turns', turns
    )
)"""


class Entry(msgspec.Struct, array_like=True):
    ended: float
    is_listed: bool
    """Whether its table is still on the player's list."""
    result: Result


def entries_for(results: Iterable[Result], ended: float) -> list[Statement]:
    """A game that came as a record counts in no results."""
    return [(_ENTER, _values(result, ended)) for result in results if result.origin != "record"]


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def solo(self, visitor: Visitor) -> list[Entry]:
        """Oldest first."""
        source = "FROM results WHERE visitor = ? AND solo NOT NULL"
        rows = await self._database.read_column(_ROW, source, visitor)
        entries = msgspec.json.decode(rows, type=list[Entry], strict=False)  # 0 and 1 are flags.
        return sorted(entries, key=lambda entry: entry.ended)


def _values(result: Result, ended: float) -> tuple[object, ...]:
    rules = result.rules
    return (
        *(result.table, result.seat, result.visitor, ended, result.players),
        *(rules.solo, rules.goal, rules.target, rules.takes),
        *(result.origin, result.assisted, result.day, result.won, result.points, result.turns),
    )

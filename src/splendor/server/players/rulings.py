"""The host's rulings on finished games. A ruling outlives its table and its players.

The table `results` keeps what happened, and the view `counted_results` applies the rulings to it.
"""

import json
from collections.abc import Iterable, Sequence

from splendor.server.infra.database import Database, Statement
from splendor.server.players.results import Ruling

__all__ = ["Ruling", "RulingStore", "entering_ruling", "queueing_leagues"]

# SQLite takes the other columns from the row that has the highest entry.
_IN_FORCE = """SELECT table_id, places, reason, time, max(entry) FROM rulings
    WHERE table_id IN (SELECT value FROM json_each(?)) GROUP BY table_id"""
_QUEUE_LEAGUES = """INSERT OR IGNORE INTO stale_leagues SELECT id FROM leagues WHERE EXISTS (
    SELECT 1 FROM json_each(?) WHERE instr(CAST(league AS TEXT), '"' || value || '"')
)"""


class RulingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, tables: Iterable[str]) -> dict[str, Ruling]:
        """Returns the ruling in force on each of these tables that has one."""
        rows = await self._database.read(_IN_FORCE, json.dumps([*tables]))
        return {
            table: {"places": places and json.loads(places), "reason": reason, "time": time}
            for table, places, reason, time, _ in rows
        }


def entering_ruling(
    table: str, entry: int, places: Sequence[int] | None, reason: str, time: float
) -> Statement:
    """Returns the statement that stores a ruling. `entry` is its number in the host's log."""
    row = table, entry, places and json.dumps(places), reason, time
    return "INSERT INTO rulings VALUES (?, ?, ?, ?, ?)", row


def queueing_leagues(tables: Sequence[str]) -> Statement:
    """Returns the statement that marks the leagues of these tables as due for an update."""
    return _QUEUE_LEAGUES, [json.dumps(tables)]

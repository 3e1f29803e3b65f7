"""Voiding and correcting finished games, and taking such rulings back.

One transaction stores a ruling with its log entry, and queues all that follows from it: the
ratings, the notices and the leagues. After a crash, the next start works off those queues.
"""

import json
import time
from collections.abc import Sequence
from sqlite3 import Connection

from splendor.server.infra.database import Database
from splendor.server.moderation.log import Entry, add_entry, undoing
from splendor.server.moderation.notices import begin_notices
from splendor.server.players.rulings import entering_ruling, queueing_leagues
from splendor.server.ratings.rater import REBUILD, Rater
from splendor.server.tables.registry import Registry

_ANY_IS_RATED = """SELECT 1 FROM results
    WHERE table_id IN (SELECT value FROM json_each(?)) AND place NOT NULL LIMIT 1"""


class Referee:
    def __init__(self, database: Database, rater: Rater, registry: Registry) -> None:
        self._database, self._rater, self._registry = database, rater, registry

    async def rule(self, entry: Entry) -> int:
        """Voids the entry's games, or gives them its places. Returns the entry's number."""
        tables, places = entry.tables, entry.details.places or None

        def store(database: Connection) -> int:
            number, now = add_entry(database, entry), time.time()
            for table in tables:
                database.execute(*entering_ruling(table, number, places, entry.reason or "", now))
            return _queue_effects(database, number, tables)

        async with self._rater.up_to_date():
            number = await self._database.transact(store)
        self._registry.reload(tables)
        return number

    async def undo(self, entry: Entry) -> int:
        """Takes back an entry's rulings. Any other ruling on the same games stays."""
        tables = entry.tables

        def store(database: Connection) -> int:
            database.execute("DELETE FROM rulings WHERE entry = ?", [entry.number])
            return _queue_effects(database, add_entry(database, undoing(entry)), tables)

        async with self._rater.up_to_date():
            number = await self._database.transact(store)
        self._registry.reload(tables)
        return number


def _queue_effects(database: Connection, number: int, tables: Sequence[str]) -> int:
    begin_notices(database, number, tables)
    database.execute(*queueing_leagues(tables))
    if database.execute(_ANY_IS_RATED, [json.dumps(tables)]).fetchall():
        for statement in REBUILD:
            database.execute(*statement)
    return number

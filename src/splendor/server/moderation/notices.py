"""The notices that tell players how a ruling changed their games and their rating."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from splendor.server.infra.database import Database
from splendor.server.players.identity import Visitor
from splendor.server.ratings.rater import Rater

_IS_CURRENT = "visitor NOT IN (SELECT visitor FROM retired)"
_RATING = "(SELECT rating FROM standings WHERE visitor = {}.visitor)"
_TO_PLAYERS = f"""INSERT INTO notices
    SELECT visitor, ?1, json_group_array(DISTINCT table_id), {_RATING.format("results")}, NULL, 1
    FROM results WHERE table_id IN (SELECT value FROM json_each(?2)) AND {_IS_CURRENT}
    GROUP BY visitor"""
# Each rating rests on those of the rivals, so a ruling can also change those of other players.
_TO_OTHERS = f"""INSERT OR IGNORE INTO notices
    SELECT visitor, ?, '[]', rating, NULL, 1 FROM standings WHERE {_IS_CURRENT}"""
_COMPLETE = f"UPDATE notices SET rating_after = {_RATING.format('notices')} WHERE is_pending"
_DROP_EMPTY = """DELETE FROM notices
    WHERE is_pending AND tables = '[]' AND round(rating_before) IS round(rating_after)"""


class StoredNotice(NamedTuple):
    entry: int
    tables: list[str]
    rating_before: float | None
    rating_after: float | None


def begin_notices(database: Connection, entry: int, tables: Sequence[str]) -> None:
    """Notes every rating before a ruling on these games takes effect."""
    database.execute(_TO_PLAYERS, (entry, json.dumps(tables)))
    database.execute(_TO_OTHERS, [entry])


class Notices:
    def __init__(self, database: Database, rater: Rater) -> None:
        self._database, self._rater = database, rater

    async def complete(self) -> None:
        """Adds the rebuilt ratings to new notices, and deletes those that have nothing to tell."""
        if await self._database.read("SELECT 1 FROM notices WHERE is_pending LIMIT 1"):
            async with self._rater.up_to_date():
                await self._database.write(
                    (_COMPLETE, ()),
                    (_DROP_EMPTY, ()),
                    ("UPDATE notices SET is_pending = 0 WHERE is_pending", ()),
                )

    async def of(self, visitor: Visitor, most: int) -> list[StoredNotice]:
        """Returns the latest notices that the player has not dismissed, newest first."""
        query = """SELECT entry, tables, rating_before, rating_after FROM notices
            WHERE visitor = ? AND NOT is_pending ORDER BY entry DESC LIMIT ?"""
        rows = await self._database.read(query, visitor, most)
        return [StoredNotice(entry, json.loads(tables), *rest) for entry, tables, *rest in rows]

    async def dismiss(self, visitor: Visitor, last: int) -> None:
        delete = "DELETE FROM notices WHERE visitor = ? AND entry <= ? AND NOT is_pending"
        await self._database.write((delete, (visitor, last)))

"""The SQL that decides which games are a player's own, and which seat they had in each."""

import datetime
import json

from splendor.server.infra.database import Statement
from splendor.server.players.identity import Visitor
from splendor.server.players.names import likeness
from splendor.server.tables.table import Table

# A game in which the visitor had several seats is left out, since any of them could be theirs.
_PLAYED = """
    SELECT table_id, min(seat) AS seat, ended, 0 AS is_imported, min(sequence) AS sequence
    FROM counted_results JOIN visitor_tables USING (visitor, table_id) WHERE visitor = ?1
    GROUP BY table_id HAVING count(*) = 1
"""
IMPORTS = "imports JOIN visitor_tables USING (visitor, table_id) JOIN tables ON id = table_id"
"""These are the imported games that are still on their owners' lists."""
# Copies arise when a file is opened by itself again, and when two players join their devices.
_CLAIMED = f"""
    SELECT table_id, seat, updated, 1, min(imports.rowid) FROM {IMPORTS}
    WHERE visitor = ?1 AND seat NOT NULL AND coalesce(fingerprint, id) NOT IN (
        SELECT coalesce(fingerprint, id) FROM ({_PLAYED}) JOIN tables ON id = table_id
    ) GROUP BY coalesce(fingerprint, id)
"""
OWN_GAMES = f"({_PLAYED} UNION ALL {_CLAIMED})"
"""This has one row for each finished game that visitor `?1` played here, or imported and claimed.

Its columns are `table_id`, `seat`, `ended`, `is_imported` and `sequence`.
"""

_MATCH = """
    UPDATE imports SET seat = (
        SELECT CASE count(*) WHEN 1 THEN min(key) END FROM json_each(likenesses)
        WHERE value IN (SELECT likeness FROM aliases WHERE aliases.visitor = imports.visitor)
    ) WHERE NOT is_chosen AND json_valid(likenesses)
"""


def matching_seats(visitor: Visitor) -> Statement:
    """Returns the statement that gives the visitor, in each import, the one seat with an alias."""
    return f"{_MATCH} AND visitor = ?", [visitor]


def entering_import(table: Table, file: str | None, day: datetime.date | None) -> list[Statement]:
    """Returns the statements that put a new table in its host's library."""
    names = json.dumps([likeness(name) for name in table.game.names])
    row = table.id, table.host, file, day and str(day), names
    return [
        ("INSERT INTO imports VALUES (?, ?, ?, ?, ?, NULL, 0)", row),
        (f"{_MATCH} AND table_id = ?", [table.id]),
    ]

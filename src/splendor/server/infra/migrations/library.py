"""Schema 11 adds the library: imported games, their owners' names, and fingerprints of games."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from splendor.analysis.reviews.decision import oversights
from splendor.server.players.names import likeness

LIBRARY = """
    -- A game that ended before schema 11 gets its fingerprint when its player uses the library.
    ALTER TABLE tables ADD fingerprint BLOB;
    CREATE INDEX tables_by_fingerprint ON tables (fingerprint) WHERE fingerprint NOT NULL;

    CREATE TABLE imports (  -- finished games that were opened from files
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        visitor TEXT NOT NULL,
        file TEXT,  -- null if the game was opened by itself
        day TEXT,  -- the game's own date, if it has one
        likenesses TEXT NOT NULL,  -- JSON: that of each seat's name
        seat INTEGER,  -- the visitor's, if they played
        is_chosen INTEGER NOT NULL DEFAULT 0  -- whether `seat` was set by hand, and not by name
    );
    CREATE INDEX imports_by_visitor ON imports (visitor);
    CREATE TABLE aliases (  -- the names that a visitor has in imported games
        visitor TEXT NOT NULL,
        likeness TEXT NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (visitor, likeness)
    ) WITHOUT ROWID;
    CREATE TRIGGER aliases_of_current_players BEFORE INSERT ON aliases
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;

    -- It is the first step of the same oversight, or null if the latest review found no fault.
    ALTER TABLE mistakes ADD oversight INTEGER;
"""

_DAMAGE = AttributeError, LookupError, TypeError, ValueError


def fill_library(database: sqlite3.Connection) -> Iterator[float]:
    _list_imports(database)
    reviewed = database.execute("SELECT DISTINCT table_id FROM mistakes").fetchall()
    for number, (id,) in enumerate(reviewed):
        _group_mistakes(database, id)
        yield number / len(reviewed)
    yield 1


def _list_imports(database: sqlite3.Connection) -> None:
    query = "SELECT id, CAST(summary AS TEXT) AS text FROM tables WHERE text LIKE '%imported%true%'"
    for id, text in database.execute(f"{query} ORDER BY updated").fetchall():
        with suppress(*_DAMAGE):
            if (summary := json.loads(text))["imported"]:
                names = json.dumps([likeness(seat["name"]) for seat in summary["seats"]])
                database.execute(
                    "INSERT INTO imports (table_id, visitor, likenesses) VALUES (?, ?, ?)",
                    (id, str(summary["host"]), names),
                )


def _group_mistakes(database: sqlite3.Connection, id: str) -> None:
    decisions = {}
    query = "SELECT step, decision FROM decisions WHERE table_id = ?"
    for step, text in database.execute(query, [id]):
        with suppress(*_DAMAGE):
            decisions[step] = json.loads(text)
    with suppress(*_DAMAGE):
        database.executemany(
            "UPDATE mistakes SET oversight = ? WHERE table_id = ? AND step = ?",
            [(steps[0], id, step) for steps in oversights(decisions, decisions) for step in steps],
        )

"""Opening the database, and bringing it up to date."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from splendor.server.errors import CannotStart

_APPLICATION_ID = int.from_bytes(b"Spln")

MIGRATIONS = (
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        version INTEGER NOT NULL,
        updated REAL NOT NULL,
        host TEXT NOT NULL,
        holders TEXT NOT NULL,  -- JSON: for each seat null, or [visitor, key]
        origin TEXT NOT NULL,
        rematch TEXT,
        bot_to_move TEXT,
        digest TEXT NOT NULL,  -- JSON
        record TEXT NOT NULL  -- the game, as in a .splendor file
    );
    CREATE INDEX tables_waiting_for_bots ON tables (id) WHERE bot_to_move IS NOT NULL;
    CREATE TABLE keepers (
        visitor TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
    CREATE INDEX keepers_by_table ON keepers (table_id);
    """,
    """
    ALTER TABLE tables ADD code TEXT;  -- of a solo deal, with its winning line
    ALTER TABLE tables ADD day TEXT;  -- of a daily deal
    CREATE TABLE seen_deals (  -- outlives the table, or deleting it would earn a first attempt
        visitor TEXT NOT NULL,
        deal BLOB NOT NULL,  -- a hash
        first_table TEXT NOT NULL,
        PRIMARY KEY (visitor, deal)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE decisions (  -- of reviews
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        reviewer TEXT NOT NULL,  -- a hash of the code and weights that judged it
        decision TEXT NOT NULL,  -- JSON
        PRIMARY KEY (table_id, step)
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE seen_deals RENAME TO unordered;
    CREATE TABLE seen_deals (
        number INTEGER PRIMARY KEY,  -- in order of arrival, so that the oldest can go
        visitor TEXT NOT NULL,
        deal BLOB NOT NULL,
        first_table TEXT NOT NULL,
        UNIQUE (visitor, deal)
    );
    INSERT INTO seen_deals SELECT NULL, visitor, deal, first_table FROM unordered;
    DROP TABLE unordered;
    """,
)
"""Script n takes the schema from version n to n + 1. Add to them; never change one."""


def connect(path: Path, migrations: Sequence[str] = MIGRATIONS) -> sqlite3.Connection:
    try:
        database = sqlite3.connect(path, check_same_thread=False)
        try:
            _prepare(database, path, migrations)
        except BaseException:
            database.close()  # This also rolls a half-done migration back.
            raise
    except sqlite3.Error as error:
        raise CannotStart(f"cannot use {path} for games: {error}") from None
    return database


def _prepare(database: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (application,) = database.execute("PRAGMA application_id").fetchone()
    if (
        application != _APPLICATION_ID
        and database.execute("SELECT 1 FROM sqlite_master").fetchone()
    ):
        raise CannotStart(f"{path} is another program's database; choose a different --db")
    if version > len(migrations):
        raise CannotStart(f"{path} was written by a newer Splendor; upgrade this one")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")  # A commit outlives a power cut too.
    for reached, script in enumerate(migrations[version:], version + 1):
        database.executescript(
            f"BEGIN; {script}; PRAGMA application_id = {_APPLICATION_ID};"
            f"PRAGMA user_version = {reached}; COMMIT"
        )
    database.execute("PRAGMA foreign_keys = ON")

"""Schema 8: ratings on Elo's scale, results in sequence, and names that may look alike."""

import sqlite3
from collections.abc import Iterator

from splendor.server.tables.names import likeness

SCRIPT = """
    ALTER TABLE results ADD extra_nobles INTEGER NOT NULL DEFAULT 0;
    UPDATE results SET extra_nobles = 1 WHERE table_id IN (
        SELECT id FROM tables WHERE CASE WHEN json_valid(CAST(summary AS TEXT))
            THEN json_extract(CAST(summary AS TEXT), '$.rules.extra_nobles') END
    );
    -- It orders the games, and the seats of one game share it. `ended` follows the system's date.
    ALTER TABLE results ADD sequence INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX results_in_sequence ON results (sequence);

    DROP TABLE unrated;
    CREATE TABLE unrated (table_id TEXT PRIMARY KEY, sequence INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX unrated_in_sequence ON unrated (sequence);

    -- Names that were told apart until now keep their players, so a likeness is no longer unique.
    ALTER TABLE players RENAME TO old_players;
    CREATE TABLE players (  -- those who have a name
        visitor TEXT PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,  -- public
        name TEXT NOT NULL,
        likeness TEXT NOT NULL  -- shared by names that look alike
    ) WITHOUT ROWID;
    INSERT INTO players SELECT * FROM old_players;
    DROP TABLE old_players;
    CREATE INDEX players_by_likeness ON players (likeness);
"""


def convert(database: sqlite3.Connection) -> Iterator[float]:
    _number_games(database)
    # The server rates every game again when it starts.
    database.execute("DELETE FROM ratings")
    database.execute("DELETE FROM standings")
    database.execute(
        "INSERT INTO unrated SELECT table_id, min(sequence) FROM results"
        " WHERE place NOT NULL GROUP BY table_id"
    )
    names = database.execute("SELECT CAST(name AS TEXT), visitor FROM players").fetchall()
    database.executemany(
        "UPDATE players SET likeness = ? WHERE visitor = ?",
        [(likeness(name), visitor) for name, visitor in names],
    )
    yield 1


def _number_games(database: sqlite3.Connection) -> None:
    games = database.execute("SELECT table_id FROM results GROUP BY 1 ORDER BY min(ended), 1")
    database.executemany(
        "UPDATE results SET sequence = ? WHERE table_id = ?",
        [(number, table) for number, (table,) in enumerate(games.fetchall(), 1)],
    )

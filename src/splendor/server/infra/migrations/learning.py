"""Schema 6: whom each result was against, what reviews found, and puzzles."""

SCRIPT = """
    ALTER TABLE results ADD COLUMN rivals TEXT;  -- JSON: for each other seat its bot, or null
    UPDATE results SET rivals = (
        SELECT json_group_array(
            CASE WHEN json_extract(value, '$.holder') IS NULL THEN json_extract(value, '$.bot') END
        )
        FROM tables, json_each(CAST(summary AS TEXT), '$.seats')
        WHERE tables.id = table_id AND json_valid(CAST(summary AS TEXT)) AND key != seat
    );
    CREATE TABLE reports (  -- of one person's moves in a reviewed game
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        accuracy REAL,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
    CREATE TABLE mistakes (  -- each is an exercise
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,
        loss REAL NOT NULL,
        streak INTEGER NOT NULL DEFAULT 0,  -- right answers in a row
        answered REAL,
        PRIMARY KEY (table_id, step)
    ) WITHOUT ROWID;
    CREATE TABLE puzzle_tries (  -- only the first counts
        visitor TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        time REAL NOT NULL,
        difficulty INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        PRIMARY KEY (visitor, puzzle)
    ) WITHOUT ROWID;
"""

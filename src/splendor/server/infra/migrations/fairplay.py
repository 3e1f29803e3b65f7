"""Schema 13 adds what fair play needs: running and deleted rated games, and the evidence."""

FAIR_PLAY = """
    CREATE TABLE running_games (  -- one row for each rated game in play; can be rebuilt from events
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        trail BLOB  -- what spectators have seen; if it is null, the server fills it in
    ) WITHOUT ROWID;
    INSERT INTO running_games SELECT id, NULL FROM tables
        WHERE CASE WHEN json_valid(CAST(summary AS TEXT))
            THEN json_extract(CAST(summary AS TEXT), '$.terms.rated')
                AND json_extract(CAST(summary AS TEXT), '$.status') != 'over' END;

    CREATE TABLE deleted_games (  -- those that were rated
        table_id TEXT PRIMARY KEY,
        record TEXT NOT NULL  -- it has no names
    );
    CREATE TABLE evidence (  -- on one seat's moves in a rated game; it outlives the table
        table_id TEXT NOT NULL,
        seat INTEGER NOT NULL,
        reviewer TEXT NOT NULL,
        figures TEXT,  -- JSON; null if no move counts
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
"""

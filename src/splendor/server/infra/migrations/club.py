"""Schema 7: clocks, players with names and devices, ratings and leagues."""

SCRIPT = """
    ALTER TABLE tables ADD is_open INTEGER NOT NULL DEFAULT 0;  -- shown in the lobby
    ALTER TABLE tables ADD clock_since REAL;  -- in uptime, while the clocks run
    ALTER TABLE tables ADD deadline REAL;
    CREATE INDEX tables_in_lobby ON tables (updated) WHERE is_open;
    CREATE INDEX tables_on_clocks ON tables (id) WHERE clock_since NOT NULL;
    CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

    CREATE TABLE players (  -- those who have a name
        visitor TEXT PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,  -- public
        name TEXT NOT NULL,
        likeness TEXT NOT NULL UNIQUE  -- shared by names that look alike
    ) WITHOUT ROWID;
    CREATE TABLE devices (  -- one with no row is the visitor of its own hash
        device TEXT PRIMARY KEY,  -- the hash of its secret
        visitor TEXT NOT NULL,
        id TEXT NOT NULL,
        browser TEXT,
        system TEXT,
        added REAL NOT NULL,
        subscription TEXT  -- JSON, for web push
    ) WITHOUT ROWID;
    CREATE INDEX devices_by_visitor ON devices (visitor);
    CREATE TABLE keys (
        visitor TEXT NOT NULL,
        kind TEXT NOT NULL,
        hash TEXT NOT NULL UNIQUE,
        expires REAL,
        PRIMARY KEY (visitor, kind)
    ) WITHOUT ROWID;
    CREATE TABLE unlisted (  -- tables that a visitor has deleted and others keep
        visitor TEXT NOT NULL,
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
    CREATE INDEX unlisted_by_table ON unlisted (table_id);
    INSERT OR IGNORE INTO unlisted
        SELECT value, tables.id
        FROM tables, json_tree(iif(json_valid(CAST(summary AS TEXT)), CAST(summary AS TEXT), '0'))
        WHERE key = 'holder' AND value NOT NULL
        EXCEPT SELECT visitor, table_id FROM visitor_tables;
    CREATE TABLE merges (  -- begun and not finished
        old TEXT NOT NULL UNIQUE,
        new TEXT  -- null erases
    );

    ALTER TABLE results ADD place INTEGER;  -- in a rated game
    CREATE INDEX results_by_table ON results (table_id, place);
    -- The next three follow from the results, and can be rebuilt.
    CREATE TABLE unrated (table_id TEXT PRIMARY KEY, ended REAL NOT NULL) WITHOUT ROWID;
    CREATE INDEX unrated_in_order ON unrated (ended);
    CREATE TABLE ratings (  -- after each game
        visitor TEXT NOT NULL,
        games INTEGER NOT NULL,
        ended REAL NOT NULL,
        mu REAL NOT NULL,
        PRIMARY KEY (visitor, games)
    ) WITHOUT ROWID;
    CREATE TABLE standings (
        visitor TEXT PRIMARY KEY,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL
    ) WITHOUT ROWID;

    CREATE TABLE leagues (id TEXT PRIMARY KEY, created REAL NOT NULL, league TEXT NOT NULL);
    CREATE TABLE league_members (  -- entrants and organisers
        visitor TEXT NOT NULL,
        league_id TEXT NOT NULL REFERENCES leagues ON DELETE CASCADE,
        PRIMARY KEY (visitor, league_id)
    ) WITHOUT ROWID;
    CREATE INDEX league_members_by_league ON league_members (league_id);
"""

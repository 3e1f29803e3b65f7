"""Schema 13 adds the host's log, rulings on games, suspensions and invitations."""

MODERATION = """
    CREATE TABLE host_log (
        number INTEGER PRIMARY KEY,
        time REAL NOT NULL,
        action TEXT NOT NULL,
        visitor TEXT,  -- the player whom it concerns
        table_id TEXT,
        reason TEXT,
        details TEXT NOT NULL,  -- JSON
        undone_by INTEGER  -- the number of the entry that undid it
    );
    CREATE INDEX host_log_by_visitor ON host_log (visitor);
    CREATE TABLE mentions (  -- of players in the host's reasons, so that erasing can find them
        visitor TEXT NOT NULL,
        entry INTEGER NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (visitor, entry, name)
    ) WITHOUT ROWID;

    CREATE TABLE rulings (  -- they outlive the table, and the latest on each game is in force
        table_id TEXT NOT NULL,
        entry INTEGER NOT NULL,  -- in the host's log
        places TEXT,  -- JSON: the place of each seat, from 1; null if the game is void
        reason TEXT NOT NULL,
        time REAL NOT NULL,
        PRIMARY KEY (table_id, entry)
    ) WITHOUT ROWID;
    CREATE INDEX rulings_by_entry ON rulings (entry);
    -- These are the results as they count: without void games, and with corrected places.
    CREATE VIEW counted_results AS SELECT
        results.table_id, seat, visitor, sequence, ended, players, rules, origin, assisted, day,
        iif(places IS NULL, won, json_extract(places, '$[' || seat || ']') = 1) AS won,
        points, turns, iif(places IS NULL, left_as, NULL) AS left_as, rivals,
        iif(places IS NULL OR place IS NULL, place, json_extract(places, '$[' || seat || ']'))
            AS place
        FROM results LEFT JOIN rulings ON rulings.table_id = results.table_id
            AND entry = (SELECT max(entry) FROM rulings WHERE table_id = results.table_id)
        WHERE entry IS NULL OR places NOT NULL;
    CREATE TABLE stale_leagues (  -- those that have yet to follow a ruling or a suspension
        league_id TEXT PRIMARY KEY REFERENCES leagues ON DELETE CASCADE
    ) WITHOUT ROWID;

    CREATE TABLE notices (  -- they tell a player of an entry in the host's log
        visitor TEXT NOT NULL,
        entry INTEGER NOT NULL,
        tables TEXT NOT NULL,  -- JSON: the player's games that it concerns
        rating_before REAL,
        rating_after REAL,
        is_pending INTEGER NOT NULL,  -- whether the ratings have yet to be rebuilt
        PRIMARY KEY (visitor, entry)
    ) WITHOUT ROWID;
    CREATE TABLE suspensions (visitor TEXT PRIMARY KEY, entry INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE reserved_names (hash TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE members (visitor TEXT PRIMARY KEY) WITHOUT ROWID;  -- of a club by invitation
"""

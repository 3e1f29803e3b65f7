"""Schemas 1 to 4, in which a table is one row."""

SCRIPTS = (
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

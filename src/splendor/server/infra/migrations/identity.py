"""Schema 9: a record of joined and erased players and of removed devices; several recovery keys."""

_NEVER_FOR_RETIRED = "visitor_tables", "players", "keys", "devices", "puzzle_tries"
_NEVER_FOR_JOINED = "results", "league_members"
_TRIGGER = """
    CREATE TRIGGER {0}_of_current_players BEFORE INSERT ON {0}
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor{1})
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
"""

SCRIPT = """
    ALTER TABLE keys RENAME TO old_keys;
    CREATE TABLE keys (
        visitor TEXT NOT NULL,
        kind TEXT NOT NULL,
        hash TEXT PRIMARY KEY,
        expires REAL
    ) WITHOUT ROWID;
    INSERT INTO keys SELECT * FROM old_keys;
    DROP TABLE old_keys;
    CREATE INDEX keys_by_visitor ON keys (visitor);

    CREATE TABLE retired (  -- in order; a restore applies those that the backup lacks
        visitor TEXT NOT NULL UNIQUE,
        successor TEXT,  -- the player whom they joined, or null if they were erased
        is_pending INTEGER NOT NULL  -- whether their games have yet to follow
    );
    CREATE TABLE removed_devices (
        id TEXT PRIMARY KEY,  -- the public id that the device was given on its removal
        device TEXT NOT NULL,
        visitor TEXT  -- whose it was, if that is known
    ) WITHOUT ROWID;

    -- Schema 7 kept no such record, so it is worked out from the traces that were left.
    -- A removed device belongs to a new visitor, whose id is no device's, and has no browser.
    INSERT OR IGNORE INTO removed_devices SELECT id, device, NULL FROM devices
        WHERE browser IS NULL AND system IS NULL AND visitor NOT IN (SELECT device FROM devices);
    INSERT OR IGNORE INTO retired
        SELECT json_extract(event, '$.old'), json_extract(event, '$.new'), 1
        FROM (SELECT CAST(event AS TEXT) AS event, time FROM events)
        WHERE CASE WHEN event LIKE '{"type":"Merged"%' AND json_valid(event)
            THEN json_extract(event, '$.old') IN (SELECT device FROM devices) END
        ORDER BY time;
    INSERT OR IGNORE INTO retired SELECT old, new, 1 FROM merges ORDER BY rowid;
    INSERT OR IGNORE INTO retired SELECT device, NULL, 1 FROM removed_devices
        WHERE device NOT IN (SELECT visitor FROM devices UNION SELECT visitor FROM players
            UNION SELECT visitor FROM keys UNION SELECT visitor FROM visitor_tables);
    DROP TABLE merges;

    -- A finished game gets back the date on which it ended.
    UPDATE tables SET updated = coalesce(
        (SELECT min(ended) FROM results WHERE table_id = tables.id), updated
    );

    -- It tells this database's backups from those of another that has come to have its name.
    INSERT INTO settings VALUES ('id', lower(hex(randomblob(16))));
""" + "".join(
    [_TRIGGER.format(table, "") for table in _NEVER_FOR_RETIRED]
    + [_TRIGGER.format(table, " AND successor NOT NULL") for table in _NEVER_FOR_JOINED]
)

"""Schema 12 adds studies."""

STUDIES = """
    CREATE TABLE studies (
        id TEXT PRIMARY KEY,  -- whoever knows it may read the study
        visitor TEXT NOT NULL,
        name TEXT NOT NULL,
        version INTEGER NOT NULL,  -- it grows with each change of the record
        updated REAL NOT NULL,
        record TEXT NOT NULL
    );
    CREATE INDEX studies_by_visitor ON studies (visitor);
    CREATE TRIGGER studies_of_current_players BEFORE INSERT ON studies
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
"""

"""Schema 13 adds bot accounts and their ladder."""

LADDER = """
    CREATE TABLE bots (
        id TEXT PRIMARY KEY,
        visitor TEXT NOT NULL,  -- the owner
        name TEXT NOT NULL,
        key_hash TEXT UNIQUE,  -- null if the key was voided
        created REAL NOT NULL,
        removal INTEGER  -- the entry in the host's log, if the host has removed the bot
    );
    CREATE INDEX bots_by_visitor ON bots (visitor);
    CREATE TRIGGER bots_of_current_players BEFORE INSERT ON bots
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor)
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;

    CREATE TABLE bot_faults (
        bot TEXT NOT NULL REFERENCES bots ON DELETE CASCADE,
        time REAL NOT NULL,
        game TEXT,  -- null at a person's table
        reason TEXT NOT NULL  -- JSON: a message's code and parameters
    );
    CREATE INDEX bot_faults_by_bot ON bot_faults (bot);

    CREATE TABLE ladder_games (
        id TEXT PRIMARY KEY,
        first TEXT NOT NULL,  -- the id of a bot, or the name of a built-in level
        second TEXT NOT NULL,
        score REAL NOT NULL,  -- of the first seat: 1, 0.5 or 0
        termination TEXT,
        ended REAL NOT NULL,
        record TEXT NOT NULL  -- it names no bot, so that deleting a bot removes its name
    );
    -- These are the games on which each bot's rating rests. A game is kept while it has a row here.
    CREATE TABLE ladder_seats (
        bot TEXT NOT NULL,
        number INTEGER NOT NULL,  -- it counts the bot's games from 1
        game TEXT NOT NULL,
        PRIMARY KEY (bot, number)
    ) WITHOUT ROWID;
    CREATE INDEX ladder_seats_by_game ON ladder_seats (game);
    CREATE TRIGGER ladder_forgets_bots AFTER DELETE ON bots
    BEGIN DELETE FROM ladder_seats WHERE bot = OLD.id; END;
    CREATE TRIGGER ladder_forgets_games AFTER DELETE ON ladder_seats
    WHEN NOT EXISTS (SELECT 1 FROM ladder_seats WHERE game = OLD.game)
    BEGIN DELETE FROM ladder_games WHERE id = OLD.game; END;
"""

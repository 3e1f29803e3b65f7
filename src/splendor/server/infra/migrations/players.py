"""The migrations of players, ratings and leagues: schemas 7 to 9."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from itertools import pairwise

from splendor.server.players.names import likeness

# Schema 7 adds clocks, players with names and devices, ratings and leagues.

CLUB = """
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

# Schema 8 puts ratings on Elo's scale, numbers the results, and lets old names look alike.

ELO = """
    ALTER TABLE results RENAME TO old_results;
    CREATE TABLE results (  -- they outlive the table
        table_id TEXT NOT NULL,
        seat INTEGER NOT NULL,
        visitor TEXT NOT NULL,
        sequence INTEGER NOT NULL,  -- it orders the games, and the seats of one game share it
        ended REAL NOT NULL,  -- by the system's date, which may be wrong
        players INTEGER NOT NULL,
        rules TEXT NOT NULL,  -- JSON
        origin TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        day TEXT,
        won INTEGER NOT NULL,
        points INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        left_as TEXT,
        rivals TEXT,  -- JSON: for each other seat its bot, or null
        place INTEGER,  -- in a rated game
        PRIMARY KEY (visitor, table_id, seat)
    ) WITHOUT ROWID;
    INSERT INTO results SELECT table_id, seat, visitor, 0, ended, players,
        json_object(
            'solo', CAST(solo AS TEXT), 'goal', CAST(goal AS TEXT),
            'target', CAST(target AS INTEGER), 'takes', CAST(takes AS TEXT),
            'extra_nobles', json(iif(table_id IN (
                SELECT id FROM tables WHERE CASE WHEN json_valid(CAST(summary AS TEXT))
                    THEN json_extract(CAST(summary AS TEXT), '$.rules.extra_nobles') END
            ), 'true', 'false'))
        ),
        origin, assisted, day, won, points, turns, left_as, rivals, place FROM old_results;
    DROP TABLE old_results;
    CREATE INDEX results_by_table ON results (table_id, place);
    CREATE INDEX results_in_sequence ON results (sequence);

    DROP TABLE unrated;
    CREATE TABLE unrated (table_id TEXT PRIMARY KEY, sequence INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX unrated_in_sequence ON unrated (sequence);
    ALTER TABLE ratings RENAME mu TO rating;
    DROP TABLE standings;
    CREATE TABLE standings (
        visitor TEXT PRIMARY KEY,
        rating REAL NOT NULL,
        deviation REAL NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        step_deviation REAL NOT NULL,
        series INTEGER NOT NULL,
        series_players TEXT NOT NULL,
        -- These two follow from the other columns, and order the standings.
        is_provisional INTEGER NOT NULL,
        rank_key REAL NOT NULL
    ) WITHOUT ROWID;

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


def convert_to_elo(database: sqlite3.Connection) -> Iterator[float]:
    _number_games(database)
    # The server rates every game again when it starts.
    database.execute("DELETE FROM ratings")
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
    """Numbers the games by the times at which they ended.

    The stored ratings take precedence where they show that a player had their games in another
    order, as happens when the system's date is corrected.
    """
    rows = database.execute("SELECT table_id FROM results GROUP BY 1 ORDER BY min(ended), 1")
    tables = [table for (table,) in rows]
    by_stamp = {table: number for number, table in enumerate(tables)}
    rated = database.execute("SELECT visitor, ended, table_id FROM results WHERE place NOT NULL")
    numbers = {(visitor, ended): by_stamp[table] for visitor, ended, table in rated}
    played = defaultdict(list)
    for visitor, ended in database.execute("SELECT visitor, ended FROM ratings ORDER BY games"):
        if (visitor, ended) in numbers:
            played[visitor].append(numbers[visitor, ended])
    try:
        order = list(_earliest_first(len(tables), played.values()))
    except CycleError:  # The ratings are damaged, or two games ended at the same time.
        order = list(range(len(tables)))
    database.executemany(
        "UPDATE results SET sequence = ? WHERE table_id = ?",
        [(sequence, tables[number]) for sequence, number in enumerate(order, 1)],
    )


def _earliest_first(count: int, chains: Iterable[list[int]]) -> Iterator[int]:
    """Yields the numbers below `count`, each time the lowest that keeps every chain in order."""
    sorter = TopologicalSorter[int](dict.fromkeys(range(count), ()))
    for chain in chains:
        for earlier, later in pairwise(chain):
            sorter.add(later, earlier)
    sorter.prepare()
    ready: list[int] = []
    while sorter.is_active():
        for number in sorter.get_ready():
            heappush(ready, number)
        yield (lowest := heappop(ready))
        sorter.done(lowest)


# Schema 9 records joined and erased players and removed devices, and allows more recovery keys.

_NEVER_FOR_RETIRED = "visitor_tables", "players", "keys", "devices", "puzzle_tries"
_NEVER_FOR_JOINED = "results", "league_members"
_TRIGGER = """
    CREATE TRIGGER {0}_of_current_players BEFORE INSERT ON {0}
    WHEN EXISTS (SELECT 1 FROM retired WHERE visitor = NEW.visitor{1})
    BEGIN SELECT RAISE(ABORT, 'retired player'); END;
"""

IDENTITY = """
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
        SELECT json_extract(event, '$.old'), json_extract(event, '$.new'), 1 FROM (
            SELECT event, max(time) AS time
            FROM (SELECT CAST(event AS TEXT) AS event, time FROM events)
            WHERE CASE WHEN event LIKE '{"type":"Merged"%' AND json_valid(event)
                THEN json_extract(event, '$.old') IN (  -- one whom a device still is stays in play
                    SELECT device FROM devices EXCEPT SELECT visitor FROM devices
                ) END
            GROUP BY json_extract(event, '$.old')
        ) ORDER BY time;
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

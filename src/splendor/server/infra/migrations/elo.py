"""Schema 8: ratings on Elo's scale, results in sequence, and names that may look alike."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from itertools import pairwise

from splendor.server.players.names import likeness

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


def convert(database: sqlite3.Connection) -> Iterator[float]:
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
    """Numbers the games by their stamps, except where the stored ratings show that a player had
    them in another order, as happens when the system's date is corrected."""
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
    except CycleError:  # The ratings are damaged, or two games have one stamp.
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

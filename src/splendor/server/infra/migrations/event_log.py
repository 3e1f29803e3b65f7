"""Schema 5: a table is a log of events, and results are a ledger.

An old table's first event holds its whole record, so no game is replayed here.
"""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

SCRIPT = """
    CREATE TABLE new_tables (
        id TEXT PRIMARY KEY,
        updated REAL NOT NULL,
        bot_to_move TEXT,
        summary TEXT NOT NULL  -- JSON; it follows from the events
    );
    CREATE TABLE events (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        version INTEGER NOT NULL,  -- of the table; one command's events share it
        time REAL NOT NULL,
        event TEXT NOT NULL,  -- JSON
        PRIMARY KEY (table_id, number)  -- so a writer with an old table fails
    ) WITHOUT ROWID;
    CREATE TABLE results (  -- they outlive the table
        table_id TEXT NOT NULL,
        seat INTEGER NOT NULL,
        visitor TEXT NOT NULL,
        ended REAL NOT NULL,
        players INTEGER NOT NULL,
        solo TEXT,
        goal TEXT,
        target INTEGER NOT NULL,
        takes TEXT NOT NULL,
        origin TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        day TEXT,
        won INTEGER NOT NULL,
        points INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        left_as TEXT,
        PRIMARY KEY (visitor, table_id, seat)
    ) WITHOUT ROWID;
    ALTER TABLE keepers RENAME TO visitor_tables;
    DROP INDEX keepers_by_table;
    CREATE INDEX visitor_tables_by_table ON visitor_tables (table_id);
"""

_OLD_TABLES = """
    SELECT *, (SELECT json_group_array(visitor) FROM visitor_tables WHERE table_id = id) AS members
    FROM tables ORDER BY id
"""
# That hash names the code which gave the grades of reviewer 1.
_REVIEWS = """
    UPDATE decisions SET decision = json_set(decision, '$.advice', NULL),
        reviewer = CASE reviewer WHEN 'fc326ebb69c01b32' THEN '1' ELSE reviewer END
    WHERE table_id = ? AND json_valid(decision)
"""
_ENTER = f"INSERT INTO results VALUES (?{', ?' * 15})"
_TERMINATION = re.compile(r"(?m)^Termination: (resignation|forfeit|round cap)(?: by player (\d))?")
_DAMAGE = (
    *(ValueError, TypeError, LookupError, AttributeError),
    *(sqlite3.IntegrityError, sqlite3.ProgrammingError),
)


def convert(database: sqlite3.Connection) -> Iterator[float]:
    (count,) = database.execute("SELECT count(*) FROM tables").fetchone()
    rows = database.cursor()
    rows.row_factory = sqlite3.Row
    for done, row in enumerate(rows.execute(_OLD_TABLES), 1):
        id, updated = row["id"], row["updated"]
        summary: Any = None  # One that cannot be read is made again from the events.
        with suppress(*_DAMAGE):
            summary = _summary(row)
        listed = id, updated, row["bot_to_move"], json.dumps(summary, default=repr)
        database.execute("INSERT INTO new_tables VALUES (?, ?, ?, ?)", listed)
        for number, event in enumerate(_events(row)):
            stored = id, number, row["version"], updated, json.dumps(event, default=repr)
            database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", stored)
        with suppress(*_DAMAGE):
            database.executemany(_ENTER, _results(row, summary))
        database.execute(_REVIEWS, [id])
        yield done / count
    database.execute("DROP TABLE tables")
    database.execute("ALTER TABLE new_tables RENAME TO tables")
    waiting = "tables_waiting_for_bots ON tables (id) WHERE bot_to_move IS NOT NULL"
    database.execute(f"CREATE INDEX {waiting}")


def _events(row: sqlite3.Row) -> Iterator[dict[str, Any]]:
    opened = {name: row[name] for name in ("record", "holders", "host", "origin", "code", "day")}
    with suppress(*_DAMAGE):  # A damaged cell is carried over as it is, and costs only its table.
        opened["holders"] = [
            held and {"visitor": held[0], "key": held[1]} for held in json.loads(row["holders"])
        ]
    yield {"type": "Opened", "members": json.loads(row["members"]), **opened}
    if row["rematch"]:
        yield {"type": "RematchOpened", "table": row["rematch"]}


def _summary(row: sqlite3.Row) -> dict[str, Any]:
    """A seat that a person left now names its bot. Why they left was not stored, but novice in a
    larger game is what follows a resignation."""
    game, ended = json.loads(row["digest"]), _TERMINATION.search(str(row["record"]))
    seats = game["seats"]
    taken = [seat["name"].casefold() for seat in seats]
    for number, (seat, held) in enumerate(zip(seats, json.loads(row["holders"])), 1):
        del seat["player"]
        seat["holder"] = held and held[0]
        if held and seat["bot"]:
            bot = seat["bot"].title()
            names = [bot, *(f"{bot} {n}" for n in range(2, 9))]
            name = next(name for name in names if name.casefold() not in taken)
            taken.append(name.casefold())
            left = "resigned" if bot == "Novice" and len(seats) > 2 else "replaced"
            seat |= {"name": name, "left": left, "left_by": seat["name"]}
        if ended and ended.groups() == ("resignation", str(number)):
            seat["left"] = "resigned"
    del game["id"]
    return {**game, "host": row["host"], "day": row["day"], "termination": ended and ended[1]}


def _results(row: sqlite3.Row, game: dict[str, Any]) -> Iterator[tuple[object, ...]]:
    if game["status"] != "over" or game["origin"] == "record":
        return
    rules = [game["rules"][name] for name in ("solo", "goal", "target", "takes")]
    for number, seat in enumerate(game["seats"]):
        if seat["holder"]:
            won = number in game["winners"] and not seat["bot"]
            yield (
                *(row["id"], number, seat["holder"], row["updated"], len(game["seats"]), *rules),
                *(game["origin"], bool(game["assisted"]), row["day"]),
                *(won, seat["points"], game["turn"], seat.get("left")),
            )

"""The migrations of tables, results and reviews: schemas 1 to 6, and 10."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from splendor.records.old_records import infer_handovers, upgrade
from splendor.records.parser import parse_strict
from splendor.records.writing import dumps
from splendor.rules.handovers import departure

# In schemas 1 to 4, a table is one row.

ROWS = (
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

# In schema 5, a table is a log of events, and results are a ledger.

EVENT_LOG = """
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
# Reviewers used to be named by a hash of their code. This hash is that of reviewer 1.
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


def convert_to_events(database: sqlite3.Connection) -> Iterator[float]:
    """Gives each table a first event that holds its whole record, so no game is replayed."""
    (count,) = database.execute("SELECT count(*) FROM tables").fetchone()
    rows = database.cursor()
    rows.row_factory = sqlite3.Row
    for done, row in enumerate(rows.execute(_OLD_TABLES), 1):
        id, updated = row["id"], row["updated"]
        summary: Any = None  # The server makes an unreadable summary again.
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
    """Returns a table's summary, in which a seat that a person left is named after its bot.

    Why they left was not stored, but novice in a game of three or four follows a resignation.
    """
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


# Schema 6 adds whom each result was against, what reviews found, and puzzles.

LEARNING = """
    ALTER TABLE results ADD COLUMN rivals TEXT;  -- JSON: for each other seat its bot, or null
    UPDATE results SET rivals = (
        SELECT json_group_array(
            CASE WHEN json_extract(value, '$.holder') IS NULL THEN json_extract(value, '$.bot') END
        )
        FROM tables, json_each(CAST(summary AS TEXT), '$.seats')
        WHERE tables.id = table_id AND json_valid(CAST(summary AS TEXT)) AND key != seat
    );
    CREATE TABLE reports (  -- of one person's moves in a reviewed game
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        accuracy REAL,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
    CREATE TABLE mistakes (  -- each is an exercise
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        step INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,
        loss REAL NOT NULL,
        streak INTEGER NOT NULL DEFAULT 0,  -- right answers in a row
        answered REAL,
        PRIMARY KEY (table_id, step)
    ) WITHOUT ROWID;
    CREATE TABLE puzzle_tries (  -- only the first counts
        visitor TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        time REAL NOT NULL,
        difficulty INTEGER NOT NULL,
        solved INTEGER NOT NULL,
        PRIMARY KEY (visitor, puzzle)
    ) WITHOUT ROWID;
"""

# Schema 10 changes no column. It gives old tables the names and handovers of new ones.

_CELLS = """SELECT CAST(event AS BLOB), CAST(summary AS BLOB)
    FROM tables JOIN events ON table_id = id WHERE id = ? AND number = 0"""
_CALLED_YOU = re.compile(r"(?im)^Player: you$")
_MAY_BE_OLD = re.compile(r"(?im)^Handover: .* you$|^Bot: player . from turn")
_BOT_SEAT = re.compile(r"(?m)^Bot: player ([1-4]) ")


def upgrade_tables(database: sqlite3.Connection) -> Iterator[float]:
    """Rewrites first events and summaries. Whichever of them is damaged stays as it is."""
    ids = database.execute("SELECT id FROM tables").fetchall()
    for done, (id,) in enumerate(ids, 1):
        with suppress(*_DAMAGE):
            event, summary = database.execute(_CELLS, [id]).fetchone()
            opened = json.loads(event)
            seats = _upgrade_record(opened)
            rewrite = "UPDATE events SET event = ? WHERE table_id = ? AND number = 0"
            _store_if_changed(database, rewrite, id, event, opened)
            upgraded = _upgraded_summary(json.loads(summary), opened, seats)
            rewrite = "UPDATE tables SET summary = ? WHERE id = ?"
            _store_if_changed(database, rewrite, id, summary, upgraded)
        yield done / len(ids)


def _upgrade_record(opened: dict[str, Any]) -> dict[int, dict[str, str]]:
    """Changes an old record in place. Returns new summary fields for the seats left to bots."""
    record = opened["record"] = _CALLED_YOU.sub("Player: Player", opened["record"])
    held = [seat for seat, one in enumerate(opened["holders"]) if one]
    has_held_bot = any(int(player) - 1 in held for player in _BOT_SEAT.findall(record))
    if not has_held_bot and not _MAY_BE_OLD.search(record):
        return {}  # Most records need no more change, and reading one replays its game.
    game = parse_strict(record)
    infer_handovers(game, held)
    upgrade(game)
    opened["record"] = dumps(game)
    return {
        seat: {"name": name, "left": left.cause, "left_by": left.name}
        for seat, name in enumerate(game.names)
        if (left := departure(game, seat))
    }


def _upgraded_summary(
    summary: dict[str, Any], opened: dict[str, Any], left_to_bots: dict[int, dict[str, str]]
) -> dict[str, Any]:
    for number, seat in enumerate(summary["seats"]):
        if seat["bot"] and not seat.get("left"):
            seat |= left_to_bots.get(number, {})
        for field in ("name", "left_by"):
            if (seat.get(field) or "").casefold() == "you":
                seat[field] = "Player"
    if opened["origin"] == "record" and "\nResult: " in opened["record"]:
        summary["imported"] = True
    return summary


def _store_if_changed(
    database: sqlite3.Connection, update: str, id: str, stored: bytes, value: object
) -> None:
    if value != json.loads(stored):
        database.execute(update, [json.dumps(value), id])

"""Changes of identity on disk: joining two players, removing a device and erasing a player.

Each function works inside the caller's transaction, so a change happens whole or not at all.
A player who has been joined to another or erased is "retired". Triggers refuse new rows for a
retired player, so a request that was already under way cannot bring them back.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from sqlite3 import Connection

import msgspec

from splendor.messages import Message
from splendor.server.infra.errors import Conflict
from splendor.server.leagues.store import decode_league
from splendor.server.library.claims import matching_seats
from splendor.server.moderation.log import forget_names
from splendor.server.players.identity import (
    Caller,
    Device,
    Visitor,
    key_hash,
    new_visitor,
    random_letters,
)
from splendor.server.players.names import hashes_of
from splendor.server.players.store import listing
from splendor.server.ratings.rater import REBUILD
from splendor.server.tables.actions.seating import Merged, SeatClaimed, Unlisted
from splendor.server.tables.opening import new_holder
from splendor.server.tables.store import EVER_AT, read_summary
from splendor.server.tables.summary import Summary
from splendor.server.tables.table import Event

_OWNED = (
    *("visitor_tables", "unlisted", "results", "seen_deals", "puzzle_tries"),
    *("imports", "aliases", "studies"),
    *("mentions", "notices", "suspensions", "members"),
)
_SHARED = f"SELECT * FROM ({EVER_AT}) INTERSECT SELECT * FROM ({EVER_AT.replace('?1', '?2')})"
_LEAGUES = "SELECT league_id FROM league_members WHERE visitor = ?1"
_APPEND = """INSERT INTO events SELECT table_id, number + 1, version + 1, ?2, ?3 FROM events
    WHERE table_id = ?1 ORDER BY number DESC LIMIT 1"""
_DETACH = """INSERT INTO devices VALUES (?1, ?2, ?3, NULL, NULL, ?4, NULL) ON CONFLICT (device)
    DO UPDATE SET visitor = ?2, id = ?3, added = ?4, subscription = NULL"""


def use_key(
    database: Connection, caller: Caller, key: str, owner: Visitor, replacement: str | None
) -> list[str]:
    """Makes the caller's player the key's owner. Returns the ids of the tables that changed."""
    database.execute(*listing(caller))
    if replacement:
        change = "UPDATE keys SET hash = ? WHERE hash = ?"
        database.execute(change, (key_hash(replacement), key_hash(key)))
    else:
        database.execute("DELETE FROM keys WHERE hash = ?", [key_hash(key)])
    if caller.visitor == owner:
        return []
    # Joining gives the caller the owner's name, and a suspended player may not change their name.
    if _is_suspended(database, caller.visitor):
        raise Conflict(Message("moderation.you_are_suspended"))
    # The caller would become suspended too, which would end their games with no result.
    if _is_suspended(database, owner) and _plays_others(database, caller.visitor):
        raise Conflict(Message("moderation.finish_games_first"))
    require_apart(database, caller.visitor, owner)
    return join(database, caller.visitor, owner)


def join(database: Connection, old: Visitor, new: Visitor) -> list[str]:
    """Moves all that is `old`'s to `new`. Returns the ids of the tables that changed."""
    tables = [id for (id,) in database.execute(EVER_AT, [old])]
    _append(database, ((id, Merged(old, new)) for id in tables))
    for id, summary in _summaries(database, _SHARED, old, new):
        people = [seat.holder for seat in summary.seats if seat.holder or not seat.bot]
        if set(people) == {old, new}:  # A game between the two is now that of one player.
            one_player = "UPDATE tables SET summary = json_set(summary, '$.kind', 'device')"
            database.execute(f"{one_player} WHERE id = ?", [id])
    # A visitor's id is 64 random digits, so it can be replaced as text.
    for name, column, ids in ("tables", "summary", EVER_AT), ("leagues", "league", _LEAGUES):
        replaced = f"""replace({column}, '"' || ?1 || '"', '"' || ?2 || '"')"""
        database.execute(f"UPDATE {name} SET {column} = {replaced} WHERE id IN ({ids})", (old, new))
    database.execute("DELETE FROM keys WHERE visitor = ? AND kind = 'link'", [old])
    for name in (*_OWNED, "league_members", "players", "devices", "keys", "bots", "host_log"):
        database.execute(f"UPDATE OR IGNORE {name} SET visitor = ? WHERE visitor = ?", (new, old))
        database.execute(f"DELETE FROM {name} WHERE visitor = ?", [old])
    database.execute(*matching_seats(new))
    if database.execute("SELECT 1 FROM standings WHERE visitor = ?", [old]).fetchall():
        for statement in REBUILD:
            database.execute(*statement)
    retire(database, old, new, is_pending=False)
    return tables


def remove_device(database: Connection, visitor: Visitor, device: Device) -> list[str]:
    """Voids every key that the device could have seen. Returns the tables that changed."""
    _detach(database, visitor, device)
    database.execute("DELETE FROM keys WHERE visitor = ?", [visitor])
    void_bot_keys(database, visitor)
    return renew_seat_keys(database, visitor)


def void_bot_keys(database: Connection, visitor: Visitor) -> None:
    database.execute("UPDATE bots SET key_hash = NULL WHERE visitor = ?", [visitor])


def renew_seat_keys(database: Connection, visitor: Visitor) -> list[str]:
    """Returns the ids of the tables at which the visitor holds a seat."""
    query = "SELECT table_id FROM visitor_tables WHERE visitor = ?"
    listed = {id for (id,) in database.execute(query, [visitor])}
    events: list[tuple[str, Event]] = []
    for id, summary in _summaries(database, EVER_AT, visitor):
        seats = [seat for seat, held in enumerate(summary.seats) if held.holder == visitor]
        events += [(id, SeatClaimed(seat, new_holder(visitor))) for seat in seats]
        if seats and id not in listed:  # Claiming a seat puts a deleted game back on the list.
            events.append((id, Unlisted(visitor)))
    _append(database, events)
    return [id for id, _ in events]


def begin_erasing(database: Connection, visitor: Visitor, by_host: bool = False) -> list[str]:
    """Deletes the player's name, keys and bots, and detaches their devices. No game changes yet.

    Returns the ids of the tables whose rulings named the player.
    """
    if database.execute("SELECT 1 FROM retired WHERE visitor = ?", [visitor]).fetchall():
        raise Conflict(Message("players.already_retired"))
    query = "SELECT device FROM devices WHERE visitor = ?"
    for (device,) in database.execute(query, [visitor]).fetchall():
        _detach(database, visitor, device)
    if by_host or _is_suspended(database, visitor):
        _reserve_name(database, visitor)
    ruled = forget_names(database, visitor)
    for name in ("players", "keys", "bots"):
        database.execute(f"DELETE FROM {name} WHERE visitor = ?", [visitor])
    retire(database, visitor, None, is_pending=True)
    return ruled


def _is_suspended(database: Connection, visitor: Visitor) -> bool:
    return bool(
        database.execute("SELECT 1 FROM suspensions WHERE visitor = ?", [visitor]).fetchall()
    )


def _plays_others(database: Connection, visitor: Visitor) -> bool:
    tables = _summaries(database, EVER_AT, visitor)
    return any(table.status != "over" and table.is_with_others(visitor) for _, table in tables)


def _reserve_name(database: Connection, visitor: Visitor) -> None:
    query = "SELECT CAST(name AS TEXT) FROM players WHERE visitor = ?"
    for (name,) in database.execute(query, [visitor]).fetchall():
        database.executemany(
            "INSERT OR IGNORE INTO reserved_names VALUES (?)", zip(hashes_of(name))
        )


def forget_tables(database: Connection, erased: Visitor, ids: Iterable[str]) -> None:
    """Marks the tables from which an erased player has been taken out."""
    for id in ids:
        for name in ("visitor_tables", "unlisted"):
            database.execute(f"DELETE FROM {name} WHERE visitor = ? AND table_id = ?", (erased, id))


def finish_erasing(database: Connection, erased: Visitor) -> None:
    """Deletes all but the player's rated results, on which other players' ratings depend."""
    for name in _OWNED:
        unrated = " AND place IS NULL" * (name == "results")
        database.execute(f"DELETE FROM {name} WHERE visitor = ?{unrated}", [erased])
    retire(database, erased, None, is_pending=False)


def retire(
    database: Connection, visitor: Visitor, successor: Visitor | None, is_pending: bool
) -> None:
    database.execute(
        "INSERT INTO retired VALUES (?, ?, ?3) ON CONFLICT (visitor) DO UPDATE SET is_pending = ?3",
        (visitor, successor, is_pending),
    )
    # A device that is on no list is the visitor of its own hash, so it needs a new one.
    if not database.execute("SELECT 1 FROM devices WHERE device = ?", [visitor]).fetchall():
        _detach(database, visitor, Device(visitor))


def _detach(database: Connection, visitor: Visitor, device: Device) -> None:
    """Makes the device a new player who has nothing."""
    id = random_letters(10)
    database.execute(_DETACH, (device, new_visitor(), id, time.time()))
    database.execute("INSERT INTO removed_devices VALUES (?, ?, ?)", (id, device, visitor))


def require_apart(database: Connection, old: Visitor, new: Visitor) -> None:
    """Refuses a join that would give one player two seats of a game or places in a league."""
    for _, table in _summaries(database, _SHARED, old, new):
        if table.status != "over" and {old, new} <= {seat.holder for seat in table.seats}:
            raise Conflict(Message("players.both_in_game"))
    query = f"SELECT CAST(league AS TEXT) FROM leagues WHERE id IN ({_LEAGUES})"
    for (text,) in database.execute(query, [old]).fetchall():
        with suppress(ValueError):
            league = decode_league(text)
            if league.status != "over" and None not in map(league.place_of, (old, new)):
                raise Conflict(Message("players.both_in_league"))


def _summaries(database: Connection, ids: str, *values: object) -> list[tuple[str, Summary]]:
    rows = database.execute(
        f"SELECT id, CAST(summary AS TEXT) FROM tables WHERE id IN ({ids})", values
    )
    return [(id, summary) for id, text in rows if (summary := read_summary(text))]


def _append(database: Connection, events: Iterable[tuple[str, Event]]) -> None:
    """Adds events to tables. A command that was decided without them fails as `StaleWrite`."""
    now = time.time()
    database.executemany(
        _APPEND, ((id, now, msgspec.json.encode(event).decode()) for id, event in events)
    )

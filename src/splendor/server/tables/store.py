"""Stores the events of each table, and beside them its summary and whose lists it is on."""

import asyncio
import datetime
import hashlib
import logging
import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from splendor.messages import Message
from splendor.records.filing import date_of, fingerprint
from splendor.rules.deal import Deal
from splendor.server.fairplay.statements import keeping, tracing
from splendor.server.infra.database import Database, Statement
from splendor.server.infra.errors import Damaged, NotFound
from splendor.server.infra.limits import MOST_SEEN_DEALS
from splendor.server.library.claims import entering_import
from splendor.server.players.identity import Visitor
from splendor.server.players.ledger import entries_for
from splendor.server.players.rulings import RulingStore
from splendor.server.tables.actions.ending import Ended
from splendor.server.tables.actions.playing import DecksExported
from splendor.server.tables.actions.seating import SeatClaimed
from splendor.server.tables.history import Renaming, decode_event, renamed, replay_events
from splendor.server.tables.opening import Opened
from splendor.server.tables.summary import Summary, results_of, summary_of
from splendor.server.tables.table import Event, Table

_log = logging.getLogger(__name__)

_APPEND = "INSERT INTO events VALUES (?, ?, ?, ?, ?)"
_FACTS = "updated, bot_to_move, is_open, clock_since, deadline, summary, fingerprint"
_CREATE = f"INSERT INTO tables ({_FACTS}, id) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
_UPDATE = f"UPDATE tables SET ({_FACTS}) = (coalesce(?, updated), ?, ?, ?, ?, ?, ?) WHERE id = ?"
_REWRITE = "UPDATE events SET event = ? WHERE table_id = ? AND number = ?"
_LIST = "INSERT OR IGNORE INTO visitor_tables VALUES (?, ?)"
_UNLIST = "DELETE FROM visitor_tables WHERE visitor = ? AND table_id = ?"
_REMEMBER = "INSERT OR IGNORE INTO unlisted VALUES (?, ?)"
_SEE = "INSERT OR IGNORE INTO seen_deals VALUES (NULL, ?, ?, ?)"
_FORGET = "DELETE FROM seen_deals WHERE number <= (SELECT max(number) FROM seen_deals) - ?"
_SAVE_UPTIME = """INSERT INTO settings VALUES ('uptime', ?1)
    ON CONFLICT (name) DO UPDATE SET value = max(CAST(value AS REAL), ?1)"""
_UPTIME_LAG_SECONDS = 1
"""The stored uptime is at most this far behind any event's, so a crash spoils no move's time."""
_LISTED = "FROM visitor_tables JOIN tables ON id = table_id WHERE visitor = ?"
_ROW = "id, CAST(updated AS REAL) AS time, CAST(summary AS TEXT)"
EVER_AT = """SELECT table_id FROM visitor_tables WHERE visitor = ?1
    UNION SELECT table_id FROM unlisted WHERE visitor = ?1"""

_IS_RUNNING = "clock_since NOT NULL AND typeof(clock_since) = 'real'"

_fact = "json_extract(CAST(summary AS TEXT), '$.{}')".format
_or_damaged = "CASE WHEN json_valid(CAST(summary AS TEXT)) THEN {} ELSE 1 END".format
IS_UNFINISHED = _or_damaged(f"{_fact('status')} != 'over'")
_encode = msgspec.json.Encoder().encode
_decode_summary = msgspec.json.Decoder(Summary).decode


class Listed(NamedTuple):
    id: str
    updated: float
    summary: Summary | None
    """It is None if the stored summary is damaged."""


class TableStore:
    def __init__(
        self, database: Database, uptime: Callable[[], float | None] = lambda: None
    ) -> None:
        self._database, self._uptime = database, uptime
        self._last_time = self._saved_uptime = 0.0
        self.rulings = RulingStore(database)

    def stamped(self, opened: Opened) -> Opened:
        """Gives a first event the uptime from which the first move is timed, unless it has one."""
        return replace(opened, uptime=self._uptime()) if opened.uptime is None else opened

    async def create(self, table: Table, opened: Opened) -> None:
        await self._database.write(*self.creation(table, opened))

    def creation(self, table: Table, opened: Opened, file: str | None = None) -> list[Statement]:
        """Returns the statements that store a new table. An imported game keeps its own date."""
        now, opened = self._now(), self.stamped(opened)
        day = date_of(table.game, file or "") if table.imported else None
        return [
            (_CREATE, _row(table, _moment_of(day, now) if day else now)),
            (_APPEND, (table.id, 0, table.version, now, _encode(opened).decode())),
            (_SAVE_UPTIME, [opened.uptime or 0]),
            *_listings(table, frozenset()),
            *tracing(table),
            *(entering_import(table, file, day) if table.imported else ()),
        ]

    async def append(self, before: Table, events: Sequence[Event], after: Table) -> None:
        """When this returns, the events are on disk. When it raises, the disk is as it was."""
        now = self._now()
        is_no_play = all(isinstance(event, SeatClaimed | DecksExported) for event in events)
        keeps_date = before.game.over or is_no_play
        statements: list[Statement] = [(_UPDATE, _row(after, None if keeps_date else now))]
        for number, event in enumerate(events, before.event_count):
            row = after.id, number, after.version, now, _encode(event).decode()
            statements.append((_APPEND, row))
            if isinstance(event, Ended):
                statements += entries_for(results_of(after), now)
        if after.members != before.members:
            statements += _listings(after, before.members)
        uptime = after.waiting_since or 0
        if saves_uptime := uptime > self._saved_uptime + _UPTIME_LAG_SECONDS:
            statements.append((_SAVE_UPTIME, [uptime]))
        await self._database.write(*statements, *tracing(after, before))
        if saves_uptime:
            self._saved_uptime = uptime

    async def rename(self, table: Table, renaming: Renaming) -> bool:
        """Returns whether anything changed, in which case the table in memory is out of date."""
        events = [decode_event(event) for _, _, event in sorted(await self.history(table.id))]
        changed = renamed(table, events, renaming)
        writes: list[Statement] = [
            (_REWRITE, (_encode(event).decode(), table.id, number))
            for number, event in enumerate(changed)
            if event != events[number]
        ]
        if writes:
            after = await asyncio.to_thread(replay_events, table.id, changed, table.version)
            await self._database.write(_unchanged(table), *writes, (_UPDATE, _row(after, None)))
        return bool(writes)

    async def delete(self, table: Table) -> None:
        losses = entries_for(results_of(table), self._now()) if table.status == "playing" else []
        deletion = "DELETE FROM tables WHERE id = ?", [table.id]
        await self._database.write(_unchanged(table), deletion, *losses, *keeping(table))

    async def unlist(self, id: str, visitor: Visitor) -> None:
        await self._database.write((_UNLIST, (visitor, id)))

    async def history(self, id: str) -> list[Any]:
        """Returns a table's stored events for `replay`, or nothing if there is no such table."""
        columns = "number", "version", "event"
        return await self._database.read_many(columns, "FROM events WHERE table_id = ?", id)

    async def ended(self, id: str) -> float:
        """Returns when a finished game ended, in seconds since 1970."""
        query = "SELECT CAST(updated AS REAL) FROM tables WHERE id = ?"
        for (updated,) in await self._database.read(query, id):
            return float(updated)
        raise NotFound(Message("tables.gone"))

    async def listed(self, visitor: Visitor, before: float, limit: int) -> list[Listed]:
        """Returns the visitor's tables, with the most recently changed first."""
        return await self._listed("time < ? ORDER BY time DESC LIMIT ?", visitor, before, limit)

    async def daily_tables(self, visitor: Visitor) -> list[Listed]:
        """Returns the visitor's daily games in play, and any table whose summary is damaged."""
        is_due = f"{_fact('day')} NOT NULL AND {_fact('status')} = 'playing'"
        return await self._listed(_or_damaged(is_due), visitor)

    async def unfinished(self, visitor: Visitor) -> list[Listed]:
        """Returns the visitor's unfinished tables, and any whose summary is damaged."""
        return await self._listed(IS_UNFINISHED, visitor)

    async def all_unfinished(self) -> list[Listed]:
        query = f"SELECT {_ROW} FROM tables WHERE {IS_UNFINISHED} ORDER BY time DESC"
        return _as_listed(await self._database.read(query))

    async def summaries(self, ids: Iterable[str]) -> dict[str, Summary]:
        query = f"SELECT {_ROW} FROM tables WHERE id IN (SELECT value FROM json_each(?))"
        rows = _as_listed(await self._database.read(query, _encode([*ids]).decode()))
        return {id: summary for id, _, summary in rows if summary}

    async def ever_at(self, visitor: Visitor, most: int = -1) -> list[str]:
        """Returns the visitor's tables, also those off their list, with unfinished ones first."""
        query = f"SELECT id FROM tables WHERE id IN ({EVER_AT}) ORDER BY {IS_UNFINISHED} DESC"
        return [id for (id,) in await self._database.read(f"{query} LIMIT ?2", visitor, most)]

    async def in_lobby(self, limit: int) -> list[Listed]:
        """Returns the listed tables that have an open seat, newest first."""
        query = f"SELECT {_ROW} FROM tables WHERE is_open ORDER BY time DESC LIMIT ?"
        return _as_listed(await self._database.read(query, limit))

    async def first_table(self, visitor: Visitor, deal: Deal) -> str | None:
        """Returns the table at which the visitor first met this solo deal. It may be gone."""
        query = "SELECT first_table FROM seen_deals WHERE visitor = ? AND deal = ?"
        rows = await self._database.read(query, visitor, _fingerprint(deal))
        return rows[0][0] if rows else None

    async def count(self, visitor: Visitor) -> tuple[int, int]:
        """Counts the visitor's tables, and all tables on the server."""
        everybodys = "SELECT count(*) FROM tables"
        query = f"SELECT count(*), ({everybodys}) FROM visitor_tables WHERE visitor = ?"
        ((listed, stored),) = await self._database.read(query, visitor)
        return listed, stored

    async def waiting_for_bots(self) -> list[str]:
        rows = await self._database.read("SELECT id FROM tables WHERE bot_to_move NOT NULL")
        return [id for (id,) in rows]

    async def _listed(self, condition: str, *values: object) -> list[Listed]:
        query = f"SELECT {_ROW} {_LISTED} AND {condition}"
        return _as_listed(await self._database.read(query, *values))

    def _now(self) -> float:
        """Never returns the same time twice, so that a time can mark a place in a list."""
        self._last_time = max(time.time(), math.nextafter(self._last_time, math.inf))
        return self._last_time


def replay(id: str, history: list[Any]) -> Table:
    """Rebuilds a table from its stored events. This can be too slow for the event loop."""
    try:
        rows = sorted(msgspec.convert(history, list[tuple[int, int, str]]))
        last_number, version, _ = rows[-1]
        if last_number != len(rows) - 1:
            raise ValueError("an event is missing")
        return replay_events(id, [decode_event(event) for _, _, event in rows], version)
    except Exception as error:
        # The whole id would let the log's reader watch the table, and the error may name cards.
        _log.error("The events of table %s… are damaged (%s).", id[:4], type(error).__name__)
        raise Damaged(Message("tables.damaged")) from None


def _unchanged(table: Table) -> Statement:
    """Returns a statement that fails as `StaleWrite` if the disk has newer events than `table`."""
    later = "SELECT * FROM events WHERE table_id = ? AND number >= ?"
    return f"INSERT INTO events {later}", (table.id, table.event_count)


def _as_listed(rows: list[Any]) -> list[Listed]:
    return [Listed(id, updated, read_summary(summary)) for id, updated, summary in rows]


def read_summary(text: str) -> Summary | None:
    try:
        return _decode_summary(text)
    except ValueError:
        return None


def _row(table: Table, now: float | None) -> tuple[object, ...]:
    summary = summary_of(table)
    is_open = table.terms.listed and summary.status == "waiting"
    since = table.clocks.since if table.clocks and not table.game.over else None
    return (
        now,
        table.bot_to_move,
        is_open,
        since,
        summary.deadline,
        _encode(summary).decode(),
        fingerprint(table.game) if table.game.over else None,
        table.id,
    )


def _moment_of(day: datetime.date, now: float) -> float:
    """Returns about noon of that day. It varies with `now`, as lists need distinct times."""
    noon = datetime.datetime.combine(day, datetime.time(12), datetime.UTC).timestamp()
    return min(now, max(0, noon) + now % 600)


def _listings(table: Table, before: frozenset[Visitor]) -> list[Statement]:
    statements: list[Statement] = [
        (query, (gone, table.id))
        for gone in before - table.members
        for query in (_UNLIST, _REMEMBER)
    ]
    for member in table.members - before:
        statements.append((_LIST, (member, table.id)))
        if table.challenge:
            statements.append((_SEE, (member, _fingerprint(table.game.deal), table.id)))
            statements.append((_FORGET, [MOST_SEEN_DEALS]))
    return statements


def _fingerprint(deal: Deal) -> bytes:
    """Hashes only the decks, since another level or goal does not make a deal new."""
    return hashlib.sha256(b"".join(map(bytes, deal.decks))).digest()[:16]


class ClockStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def uptime(self) -> float:
        """Returns the latest uptime on disk, which was either saved or stored with a move."""
        saved = "SELECT CAST(value AS REAL) AS moment FROM settings WHERE name = 'uptime'"
        moved = f"SELECT clock_since FROM tables WHERE {_IS_RUNNING}"
        ((uptime,),) = await self._database.read(f"SELECT max(moment) FROM ({saved} UNION {moved})")
        return float(uptime or 0)

    @property
    def is_stalled(self) -> bool:
        return self._database.is_stalled

    async def save_uptime(self, uptime: float) -> None:
        """Saves the uptime, and finds out whether a disk that refused a write works again."""
        if self.is_stalled:
            await self._database.check_writable()
        await self._database.write(("REPLACE INTO settings VALUES ('uptime', ?)", [uptime]))

    async def deadlines(self) -> list[tuple[str, float]]:
        where = f"{_IS_RUNNING} AND typeof(deadline) = 'real'"
        return await self._database.read(f"SELECT id, deadline FROM tables WHERE {where}")

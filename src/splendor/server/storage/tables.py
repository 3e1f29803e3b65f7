"""Tables on disk: their events, and beside them a summary and whose lists they are on."""

import hashlib
import logging
import math
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from splendor.rules.deal import Deal
from splendor.server.errors import Damaged
from splendor.server.limits import MOST_SEEN_DEALS
from splendor.server.players.identity import Visitor
from splendor.server.storage.database import Database, Statement
from splendor.server.storage.ledger import entries_for
from splendor.server.tables.events import Change, Ended, Opened
from splendor.server.tables.fold import fold, opened_table
from splendor.server.tables.summary import Summary, results_of, summary_of
from splendor.server.tables.table import Table

_log = logging.getLogger(__name__)

_APPEND = "INSERT INTO events VALUES (?, ?, ?, ?, ?)"
_CREATE = "INSERT INTO tables (updated, bot_to_move, summary, id) VALUES (?, ?, ?, ?)"
_UPDATE = "UPDATE tables SET updated = ?, bot_to_move = ?, summary = ? WHERE id = ?"
_LIST = "INSERT OR IGNORE INTO visitor_tables VALUES (?, ?)"
_UNLIST = "DELETE FROM visitor_tables WHERE visitor = ? AND table_id = ?"
_SEE = "INSERT OR IGNORE INTO seen_deals VALUES (NULL, ?, ?, ?)"
_FORGET = "DELETE FROM seen_deals WHERE number <= (SELECT max(number) FROM seen_deals) - ?"
_LISTED = "FROM visitor_tables JOIN tables ON id = table_id WHERE visitor = ?"

_encode = msgspec.json.Encoder().encode
_decode_opened = msgspec.json.Decoder(Opened).decode
_decode_change = msgspec.json.Decoder(Change).decode
_decode_summary = msgspec.json.Decoder(Summary).decode


class Listed(NamedTuple):
    id: str
    updated: float
    summary: Summary | None
    """None if it is damaged."""


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_time = 0.0

    async def create(self, table: Table, opened: Opened) -> None:
        now = self._now()
        await self._database.write(
            (_CREATE, _row(table, now)),
            (_APPEND, (table.id, 0, table.version, now, _encode(opened).decode())),
            *_listings(table, frozenset()),
        )

    async def append(self, before: Table, events: Sequence[Change], after: Table) -> None:
        """When this returns, the events are on disk. When it raises, the disk is as it was."""
        now = self._now()
        statements: list[Statement] = [(_UPDATE, _row(after, now))]
        for number, event in enumerate(events, before.event_count):
            row = after.id, number, after.version, now, _encode(event).decode()
            statements.append((_APPEND, row))
            if isinstance(event, Ended):
                statements += entries_for(results_of(after), now)
        if after.members != before.members:
            statements += _listings(after, before.members)
        await self._database.write(*statements)

    async def delete(self, table: Table) -> None:
        losses = entries_for(results_of(table), self._now()) if table.status == "playing" else []
        await self._database.write(("DELETE FROM tables WHERE id = ?", [table.id]), *losses)

    async def unlist(self, id: str, visitor: Visitor) -> None:
        await self._database.write((_UNLIST, (visitor, id)))

    async def history(self, id: str) -> list[Any]:
        """A table's stored events, for `replay`. Empty if there is no such table."""
        columns = "number", "version", "event"
        return await self._database.read_many(columns, "FROM events WHERE table_id = ?", id)

    async def listed(self, visitor: Visitor, before: float, limit: int) -> list[Listed]:
        """Last changed first."""
        return await self._listed("time < ? ORDER BY time DESC LIMIT ?", visitor, before, limit)

    async def daily_tables(self, visitor: Visitor) -> list[Listed]:
        """Those still in play, and any whose summary is damaged."""
        fact = "json_extract(CAST(summary AS TEXT), '$.{}')".format
        is_due = f"{fact('day')} NOT NULL AND {fact('status')} = 'playing'"
        is_sound = "json_valid(CAST(summary AS TEXT))"
        return await self._listed(f"CASE WHEN {is_sound} THEN {is_due} ELSE 1 END", visitor)

    async def first_table(self, visitor: Visitor, deal: Deal) -> str | None:
        """Where the visitor first met this solo deal. That table may be gone."""
        query = "SELECT first_table FROM seen_deals WHERE visitor = ? AND deal = ?"
        rows = await self._database.read(query, visitor, _fingerprint(deal))
        return rows[0][0] if rows else None

    async def count(self, visitor: Visitor) -> tuple[int, int]:
        """The visitor's tables, and everybody's."""
        everybodys = "SELECT count(*) FROM tables"
        query = f"SELECT count(*), ({everybodys}) FROM visitor_tables WHERE visitor = ?"
        ((listed, stored),) = await self._database.read(query, visitor)
        return listed, stored

    async def waiting_for_bots(self) -> list[str]:
        rows = await self._database.read("SELECT id FROM tables WHERE bot_to_move NOT NULL")
        return [id for (id,) in rows]

    async def _listed(self, condition: str, *values: object) -> list[Listed]:
        columns = "id, CAST(updated AS REAL) AS time, CAST(summary AS TEXT)"
        rows = await self._database.read(f"SELECT {columns} {_LISTED} AND {condition}", *values)
        return [Listed(id, updated, _read_summary(summary)) for id, updated, summary in rows]

    def _now(self) -> float:
        """No two are equal, so that a time can mark a place in a list."""
        self._last_time = max(time.time(), math.nextafter(self._last_time, math.inf))
        return self._last_time


def replay(id: str, history: list[Any]) -> Table:
    """A long game takes a while, so this is not for the event loop."""
    try:
        rows = sorted(msgspec.convert(history, list[tuple[int, int, str]]))
        opened = _decode_opened(rows[0][2])
        changes = [_decode_change(event) for _, _, event in rows[1:]]
        last_number, version, _ = rows[-1]
        if last_number != len(changes):
            raise ValueError("an event is missing")
        return fold(opened_table(id, opened), changes, version)
    except Exception as error:
        _log.error("The events of table %s are damaged: %s", id, error)  # It may name cards.
        raise Damaged("The stored record of this game is damaged.") from None


def _read_summary(text: str) -> Summary | None:
    try:
        return _decode_summary(text)
    except ValueError:
        return None


def _row(table: Table, now: float) -> tuple[object, ...]:
    return now, table.bot_to_move, _encode(summary_of(table)).decode(), table.id


def _listings(table: Table, before: frozenset[Visitor]) -> list[Statement]:
    statements: list[Statement] = [(_UNLIST, (gone, table.id)) for gone in before - table.members]
    for member in table.members - before:
        statements.append((_LIST, (member, table.id)))
        if table.challenge:
            statements.append((_SEE, (member, _fingerprint(table.game.deal), table.id)))
            statements.append((_FORGET, [MOST_SEEN_DEALS]))
    return statements


def _fingerprint(deal: Deal) -> bytes:
    """Of the decks alone: another level or goal does not make them new."""
    return hashlib.sha256(b"".join(map(bytes, deal.decks))).digest()[:16]

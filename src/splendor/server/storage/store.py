"""Tables as rows of the database."""

import asyncio
import hashlib
import json
import logging
import math
import time
from collections.abc import Set
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from splendor import dumps, loads
from splendor.analysis.reviews.report import Decision
from splendor.rules.deal import Deal
from splendor.server.errors import Damaged
from splendor.server.limits import MOST_SEEN_DEALS
from splendor.server.players.identity import Visitor
from splendor.server.storage.digests import Digest, digest_of
from splendor.server.storage.disk import Disk, Statement
from splendor.server.tables.table import Holder, Table
from splendor.solo import codes
from splendor.solo.challenge import Challenge

_log = logging.getLogger(__name__)

_SAVE = """
    INSERT INTO tables
        (id, version, updated, host, holders, origin, rematch, bot_to_move, digest, record,
        code, day)
    VALUES
        (:id, :version, :updated, :host, :holders, :origin, :rematch, :bot, :digest, :record,
        :code, :day)
    ON CONFLICT (id) DO UPDATE SET
        (version, updated, host, holders, origin, rematch, bot_to_move, digest, record) =
        (:version, :updated, :host, :holders, :origin, :rematch, :bot, :digest, :record)
"""
_LIST = "INSERT OR IGNORE INTO keepers VALUES (?, ?)"
_SEE = "INSERT OR IGNORE INTO seen_deals VALUES (NULL, ?, ?, ?)"
_FORGET = "DELETE FROM seen_deals WHERE number <= (SELECT max(number) FROM seen_deals) - ?"
_UNLIST = "DELETE FROM keepers WHERE visitor = ? AND table_id = ?"
# The table may be deleted during its review, and a broken reference would fail a shared commit.
_DECIDE = "INSERT INTO decisions SELECT id, ?, ?, ? FROM tables WHERE id = ?"
_KEPT = "FROM keepers JOIN tables ON id = table_id WHERE visitor = ?"


class Store:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._replaying = ThreadPoolExecutor(1, "load")
        self._last_update = 0.0

    async def close(self) -> None:
        self._replaying.shutdown(wait=False, cancel_futures=True)
        await self._disk.close()

    async def save(self, table: Table, stored_keepers: Set[Visitor]) -> None:
        """When this returns, the table is on disk. When it raises, the disk is as it was."""
        # No two are equal, so that a time can mark a place in a list.
        self._last_update = max(time.time(), math.nextafter(self._last_update, math.inf))
        row: dict[str, object] = {
            "id": table.id,
            "version": table.version,
            "updated": self._last_update,
            "host": table.host,
            "holders": json.dumps([held and [held.visitor, held.key] for held in table.holders]),
            "origin": table.origin,
            "rematch": table.rematch,
            "bot": table.bot_to_move,
            "digest": json.dumps(digest_of(table)),
            "record": dumps(table.game),
            "code": table.challenge and codes.encode(table.challenge),
            "day": table.day,
        }
        statements: list[Statement] = [(_SAVE, row)]
        statements += [(_UNLIST, (left, table.id)) for left in stored_keepers - table.keepers]
        for come in table.keepers - stored_keepers:
            statements.append((_LIST, (come, table.id)))
            if table.challenge:
                statements.append((_SEE, (come, _fingerprint(table.game.deal), table.id)))
                statements.append((_FORGET, [MOST_SEEN_DEALS]))
        await self._disk.write(*statements)

    async def delete(self, id: str) -> None:
        await self._disk.write(("DELETE FROM tables WHERE id = ?", [id]))

    async def unlist(self, id: str, visitor: Visitor) -> None:
        await self._disk.write((_UNLIST, (visitor, id)))

    async def load(self, id: str) -> Table | None:
        rows = await self._disk.read(
            "SELECT version, host, holders, origin, rematch, record, code, day,"
            " (SELECT json_group_array(visitor) FROM keepers WHERE table_id = id)"
            " FROM tables WHERE id = ?",
            id,
        )
        if not rows:
            return None
        return await asyncio.wrap_future(self._replaying.submit(_replayed, id, rows[0]))

    async def kept_by(
        self, visitor: Visitor, before: float, limit: int
    ) -> list[tuple[Digest, float]]:
        """Newest first, each with the time of its last change."""
        query = f"SELECT digest, updated {_KEPT} AND updated < ? ORDER BY updated DESC LIMIT ?"
        rows = await self._disk.read(query, visitor, before, limit)
        return [(json.loads(digest), updated) for digest, updated in rows]

    async def solo_games(self, visitor: Visitor) -> list[Digest]:
        """Oldest first."""
        solo = "json_extract(digest, '$.kind') = 'solo'"
        return await self._in_order("digest", "updated", f"{_KEPT} AND {solo}", visitor)

    async def daily_games(self, visitor: Visitor) -> list[Digest]:
        """Oldest first."""
        return await self._in_order("digest", "updated", f"{_KEPT} AND day NOT NULL", visitor)

    async def first_table(self, visitor: Visitor, deal: Deal) -> str | None:
        """Where the visitor first met this solo deal. That table may be gone."""
        query = "SELECT first_table FROM seen_deals WHERE visitor = ? AND deal = ?"
        rows = await self._disk.read(query, visitor, _fingerprint(deal))
        return rows[0][0] if rows else None

    async def count(self, visitor: Visitor) -> tuple[int, int]:
        """The visitor's tables, and everybody's."""
        query = "SELECT count(*), (SELECT count(*) FROM tables) FROM keepers WHERE visitor = ?"
        ((kept, stored),) = await self._disk.read(query, visitor)
        return kept, stored

    async def decisions(self, id: str, reviewer: str) -> list[Decision]:
        source = "FROM decisions WHERE table_id = ? AND reviewer = ?"
        return await self._in_order("decision", "step", source, id, reviewer)

    async def save_decisions(
        self, id: str, reviewer: str, first: int, decisions: list[Decision]
    ) -> None:
        """They replace all that is stored from step `first` on, whoever judged it."""
        rows = [(step, reviewer, json.dumps(d), id) for step, d in enumerate(decisions, first)]
        await self._disk.write(
            ("DELETE FROM decisions WHERE table_id = ? AND step >= ?", (id, first)),
            *((_DECIDE, row) for row in rows),
        )

    async def waiting_for_bots(self) -> list[str]:
        rows = await self._disk.read("SELECT id FROM tables WHERE bot_to_move IS NOT NULL")
        return [id for (id,) in rows]

    async def _in_order(self, column: str, key: str, source: str, *values: object) -> list[Any]:
        """A column of JSON. It comes as one row, since for each row the disk's thread would wait
        for the interpreter's lock, with moves queued behind it."""
        query = f"SELECT json_group_array(json_array({key}, json({column}))) {source}"
        ((pairs,),) = await self._disk.read(query, *values)
        return [value for _, value in sorted(json.loads(pairs), key=lambda pair: pair[0])]


def _replayed(id: str, row: Any) -> Table:
    version, host, holders, origin, rematch, record, code, day, keepers = row
    try:
        game = loads(record)
        challenge = codes.decode(code) if code else Challenge.of(game)
    except ValueError as error:
        _log.error("The record of table %s is damaged: %s", id, error)  # It may name cards.
        raise Damaged("The stored record of this game is damaged.") from None
    seats = [Holder(*held) if held else None for held in json.loads(holders)]
    table = Table(game, seats, host, set(json.loads(keepers)), origin, rematch, id, version)
    if game.rules.solo:
        table.challenge, table.day = challenge, day
    table.update_log()
    return table


def _fingerprint(deal: Deal) -> bytes:
    """Of the decks alone: another level or goal does not make them new."""
    return hashlib.sha256(b"".join(map(bytes, deal.decks))).digest()[:16]

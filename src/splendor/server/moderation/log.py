"""The log of the host's actions. An entry holds what is needed to show the action and undo it."""

import json
import re
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from functools import partial
from sqlite3 import Connection
from typing import Literal

import msgspec
from msgspec import Struct

from splendor.messages import Message
from splendor.server.infra.database import Database
from splendor.server.infra.errors import NotFound, Refused
from splendor.server.players.identity import Visitor
from splendor.server.players.rulings import queueing_leagues
from splendor.server.players.store import ERASED

Action = Literal[
    "void", "correct", "void-all", "suspend", "reinstate", "rename", "close", "invite", "open",
    "remove", "key", "page", "ratings", "undo", "remove-bot",
]  # fmt: skip

_COLUMNS = "action, visitor, table_id, reason, details, number, time, undone_by"
_NAMES = "SELECT visitor, CAST(name AS TEXT) FROM players"
_PLAYED_AT = "SELECT visitor FROM results WHERE table_id IN (SELECT value FROM json_each(?))"


class Details(Struct, frozen=True, omit_defaults=True):
    before: str | None = None
    """`before` and `after` hold a player's names, or the keys of the club's invitation."""
    after: str | None = None
    tables: tuple[str, ...] = ()
    """These are the games that were voided together, or that a suspension closed."""
    places: tuple[int, ...] = ()
    bot: str | None = None
    earlier: int | None = None
    """This is the number of the entry that was undone, or of the suspension that was lifted."""


class Entry(Struct, frozen=True):
    action: Action
    visitor: Visitor | None = None
    table: str | None = None
    reason: str | None = None
    details: Details = Details()
    number: int = 0
    time: float = 0
    undone_by: int | None = None

    @property
    def tables(self) -> tuple[str, ...]:
        """Returns the ids of the games that the action concerns."""
        return (self.table,) if self.table else self.details.tables


class HostLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, most: int, before: int | None = None) -> list[Entry]:
        """Returns the entries whose numbers are below `before`, newest first."""
        return await self._entries(
            "coalesce(number < ?, 1) ORDER BY number DESC LIMIT ?", before, most
        )

    async def find(self, number: int) -> Entry:
        for entry in await self._entries("number = ?", number):
            return entry
        raise NotFound(Message("moderation.no_such_entry", number=number))

    @asynccontextmanager
    async def recording(self, entry: Entry) -> AsyncIterator[int]:
        """Logs an action that cannot share a transaction with its entry, and yields its number.

        The entry is written first, so that a crash cannot hide the action. A refusal removes it.
        """
        number = await self._database.transact(partial(add_entry, entry=entry))
        try:
            yield number
        except Refused:
            await self._database.write(
                ("DELETE FROM host_log WHERE number = ?", [number]),
                ("UPDATE host_log SET undone_by = NULL WHERE undone_by = ?", [number]),
            )
            raise

    async def _entries(self, condition: str, *values: object) -> list[Entry]:
        query = f"SELECT {_COLUMNS} FROM host_log WHERE {condition}"
        rows = await self._database.read(query, *values)
        return [
            Entry(action, visitor, table, reason, msgspec.json.decode(details, type=Details), *rest)
            for action, visitor, table, reason, details, *rest in rows
        ]


def undoing(entry: Entry) -> Entry:
    """Returns the entry that records the undoing of this one."""
    return Entry("undo", details=Details(earlier=entry.number))


def add_entry(database: Connection, entry: Entry) -> int:
    """Adds an entry inside the caller's transaction, and returns its number."""
    details = msgspec.json.encode(entry.details).decode()
    row = entry.action, entry.visitor, entry.table, entry.reason, details, time.time()
    insert = f"INSERT INTO host_log ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, NULL, ?, NULL)"
    number = database.execute(insert, row).lastrowid or 0
    if entry.action == "undo":
        undone = number, entry.details.earlier
        database.execute("UPDATE host_log SET undone_by = ? WHERE number = ?", undone)
    if entry.reason:
        mentions = ((visitor, number, name) for visitor, name in _mentioned(database, entry))
        database.executemany("INSERT INTO mentions VALUES (?, ?, ?)", mentions)
    return number


def _mentioned(database: Connection, entry: Entry) -> set[tuple[Visitor, str]]:
    """Returns the players whom an entry's reason names, each with their name.

    A name can also be an ordinary word. So unless the entry concerns that player, their name counts
    only if it is spelt exactly, and is not all in lower case.
    """
    owners = {name: visitor for visitor, name in database.execute(_NAMES)}
    played = database.execute(_PLAYED_AT, [json.dumps(entry.tables)])
    concerned = {entry.visitor, *(visitor for (visitor,) in played)}
    reason = entry.reason or ""
    names = [
        name
        for name, visitor in owners.items()
        if visitor in concerned or (name in reason and not name.islower())
    ]
    return {(owners[name], name) for _, name in _find_names(reason, names)}


def forget_names(database: Connection, erased: Visitor) -> list[str]:
    """Takes an erased player's names out of the log, and out of the reasons that the host wrote.

    Returns the ids of the tables whose rulings have changed.
    """
    ruled = "SELECT DISTINCT table_id FROM rulings JOIN mentions USING (entry) WHERE visitor = ?"
    tables = [id for (id,) in database.execute(ruled, [erased])]
    database.execute(*queueing_leagues(tables))  # A league holds a copy of each reason.
    query = """SELECT DISTINCT number, reason FROM mentions JOIN host_log ON number = entry
        WHERE mentions.visitor = ?"""
    for number, reason in database.execute(query, [erased]).fetchall():
        named = database.execute("SELECT visitor, name FROM mentions WHERE entry = ?", [number])
        changed = _without(erased, reason, named.fetchall()), number
        database.execute("UPDATE host_log SET reason = ? WHERE number = ?", changed)
        database.execute("UPDATE rulings SET reason = ? WHERE entry = ?", changed)
    database.execute("DELETE FROM mentions WHERE visitor = ?", [erased])
    forget = "UPDATE host_log SET details = '{}' WHERE action = 'rename' AND visitor = ?"
    database.execute(forget, [erased])
    return tables


def _without(erased: Visitor, reason: str, mentions: list[tuple[Visitor, str]]) -> str:
    """Replaces the erased player's names, except where one is part of a longer name."""
    own = [name for visitor, name in mentions if visitor == erased]
    places = _find_names(reason, [*own, *(name for _, name in mentions), ERASED])
    for start, end in sorted((at.span() for at, name in places if name in own), reverse=True):
        reason = reason[:start] + ERASED + reason[end:]
    return reason


def _find_names(text: str, names: Iterable[str]) -> list[tuple[re.Match[str], str]]:
    """Returns each place where one of the names stands. Of two that overlap, the longer counts."""
    places: list[tuple[re.Match[str], str]] = []
    folded = text.casefold()
    for name in sorted((one for one in names if one.casefold() in folded), key=len, reverse=True):
        for new in _as_word(name).finditer(text):
            if all(new.end() <= old.start() or old.end() <= new.start() for old, _ in places):
                places.append((new, name))
    return places


def _as_word(name: str) -> re.Pattern[str]:
    # Only Latin letters and digits continue a word, as some languages put no spaces around a name.
    return re.compile(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", re.IGNORECASE)

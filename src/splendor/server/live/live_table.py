"""A table in memory, with the people who are looking at it."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Set
from contextlib import asynccontextmanager, contextmanager

from pydantic_core import to_json

from splendor.server.players.identity import Visitor
from splendor.server.tables.table import Table
from splendor.server.views.table import table_for


class LiveTable:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.gone = False
        self.bot_task: asyncio.Task[None] | None = None
        self.last_used = time.monotonic()
        self._lock, self._queueing = asyncio.Lock(), 0
        self._warming: str | None = None
        self._listeners: dict[asyncio.Event, Visitor] = {}
        self._shown: dict[Visitor | None, bytes] = {}

    @property
    def present(self) -> Set[Visitor]:
        return set(self._listeners.values())

    @property
    def connections(self) -> int:
        return len(self._listeners)

    @property
    def in_use(self) -> bool:
        return bool(self._listeners or self.bot_task or self._queueing)

    @property
    def weight(self) -> int:
        """Its memory, counted in steps."""
        return len(self.table.log) + 10

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        self._queueing += 1  # The lock itself looks free while it changes hands.
        try:
            async with self._lock:
                yield
        finally:
            self._queueing -= 1

    def json_for(self, visitor: Visitor) -> bytes:
        """A mover gets it twice, as the answer and over the socket, and all watchers get one."""
        table = self.table
        key = visitor if visitor == table.host or table.seats_held_by(visitor) else None
        shown = self._shown.get(key) or to_json(
            table_for(visitor, table, self.present, self._warming)
        )
        if self._listeners:
            self._shown[key] = shown
        return shown

    def announce(self) -> None:
        """Listeners get a flag, not a queue: one that is slow skips to the latest table."""
        self.last_used = time.monotonic()
        self._shown.clear()
        for changed in self._listeners:
            changed.set()

    @contextmanager
    def waiting_for(self, warming_bot: str) -> Iterator[None]:
        self._warming = warming_bot
        self.announce()
        try:
            yield
        finally:
            self._warming = None
            self.announce()

    @contextmanager
    def listening(self, visitor: Visitor) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        self._listeners[changed] = visitor
        self.announce()
        try:
            yield changed
        finally:
            del self._listeners[changed]
            self.announce()

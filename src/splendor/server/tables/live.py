"""A table in memory, and the sending of its changes to those who watch it."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from starlette.status import WS_1012_SERVICE_RESTART

from splendor.server.infra.timers import Timers
from splendor.server.players.identity import Visitor
from splendor.server.tables.table import Table
from splendor.server.tables.views import TableRenderer

GONE = b'{"type":"gone"}'

CROWD_SETTLES_SECONDS = 1.0
"""Spectators are sent the count of spectators once it has not changed for this long."""
POLLER_STAYS_SECONDS = 5.0
"""A page that has no socket fetches its table every two seconds, and is present for this long."""


class Socket(Protocol):
    @property
    def is_writable(self) -> bool:
        """This is false while earlier messages are still waiting to be sent."""

    def send(self, text: bytes) -> None: ...

    def close(self, code: int = ...) -> None: ...


class Watcher:
    """A watcher is one socket that follows a table, whether a player's or a spectator's."""

    def __init__(self, visitor: Visitor, socket: Socket) -> None:
        self.visitor, self.socket = visitor, socket
        self.is_visible = True
        """This is false while the page says that it is hidden, as in a background tab."""
        self.is_behind = False
        """This is true if the watcher missed a change because its client reads too slowly."""
        self.knows_crowd = False
        """This is true if the watcher has been sent the current number of spectators."""
        self._steps_sent = 0

    def update(self, renderer: TableRenderer, steps: int) -> None:
        """Sends the table, unless the client is slow: it will get the latest one when it reads."""
        self._steps_sent = min(self._steps_sent, steps)
        self.is_behind = not self.socket.is_writable
        if not self.is_behind:
            table = renderer.json_for(self.visitor, self._steps_sent)
            self._steps_sent, self.knows_crowd = steps, True
            self.socket.send(b'{"type":"table","table":%b}' % table)


class LiveTable:
    def __init__(self, table: Table, timers: Timers) -> None:
        self.table, self._timers = table, timers
        self.lock = asyncio.Lock()
        self.pending = 0
        """This counts the actions and bots' turns that are under way or waiting."""
        self.last_used = self.last_changed = time.monotonic()
        self.is_closed = False
        self.watchers: set[Watcher] = set()
        self.present: Counter[Visitor] = Counter()
        self._renderer = TableRenderer(table, timers.uptime)
        self._warming: str | None = None
        self._crowd_changes = 0
        self.on_look_away: Callable[[Table, Visitor], object] = lambda *_: None
        """This is called when a visitor's last visible page is hidden or loses its socket."""

    @property
    def in_use(self) -> bool:
        return bool(self.watchers or self.pending)

    @property
    def weight(self) -> int:
        """Estimates the table's memory, in units of one step of its game."""
        return self.table.game.step_count + 10

    @property
    def mover_seconds(self) -> float | None:
        """Returns the time left on the clock of the seat to move, or None if it has no clock."""
        return self.table.time_left(self.table.game.state.mover, self._timers.uptime())

    def is_seen_by(self, visitor: Visitor) -> bool:
        return any(watcher.is_visible and watcher.visitor == visitor for watcher in self.watchers)

    def set_visible(self, watcher: Watcher, is_visible: bool) -> None:
        watcher.is_visible = is_visible
        if not self.is_seen_by(watcher.visitor):
            self.on_look_away(self.table, watcher.visitor)

    def json_for(self, visitor: Visitor) -> bytes:
        return self._renderer.json_for(visitor)

    def publish(self, table: Table, only_moved: bool) -> None:
        """Replaces the table by its next version, which must be on disk already, and sends it."""
        self.table = table
        self.last_used = self.last_changed = time.monotonic()
        self._renderer.show(table, only_moved)
        self._send_to(self.watchers)

    def catch_up(self, watcher: Watcher) -> None:
        if watcher.is_behind:
            self._send_to([watcher])

    @contextmanager
    def watched_by(self, watcher: Watcher) -> Iterator[None]:
        self.watchers.add(watcher)
        self._arrive(watcher.visitor)
        if not watcher.knows_crowd:
            self._send_to([watcher])
        try:
            yield
        finally:
            self.watchers.remove(watcher)
            self.set_visible(watcher, False)
            self._depart(watcher.visitor)

    def polled_by(self, visitor: Visitor) -> None:
        """Counts a player with no socket as present for a while, so nobody takes their seat."""
        if self.table.seats_held_by(visitor):
            self._arrive(visitor)
            self._timers.after(POLLER_STAYS_SECONDS, lambda: self._depart(visitor))

    def _arrive(self, visitor: Visitor) -> None:
        self.present[visitor] += 1
        if self.present[visitor] == 1:
            self._presence_changed(visitor)

    def _depart(self, visitor: Visitor) -> None:
        self.present[visitor] -= 1
        if not self.present[visitor]:
            del self.present[visitor]
            self._presence_changed(visitor)

    def disconnect(self, visitor: Visitor | None = None) -> None:
        """Closes one visitor's sockets, or all. Their pages reconnect and are identified anew."""
        for watcher in self.watchers:
            if visitor in (None, watcher.visitor):
                watcher.socket.close(WS_1012_SERVICE_RESTART)

    @contextmanager
    def waiting_for(self, warming_bot: str) -> Iterator[None]:
        self._show_warming(warming_bot)
        try:
            yield
        finally:
            self._show_warming(None)

    def _show_warming(self, bot: str | None) -> None:
        self._warming = bot
        self._renderer.show_presence(self.present, bot)
        self._send_to(self.watchers)

    def _presence_changed(self, visitor: Visitor) -> None:
        self.last_used = time.monotonic()
        self._renderer.show_presence(self.present, self._warming)
        if self.table.seats_played_by(visitor):
            self._send_to(self.watchers)
            return
        # If each spectator were told of each arrival, n spectators would cost n² messages.
        for watcher in self.watchers:
            watcher.knows_crowd = False
        self._send_to(w for w in self.watchers if w.visitor in self.table.members)
        self._crowd_changes += 1
        changes = self._crowd_changes
        self._timers.after(CROWD_SETTLES_SECONDS, lambda: self._tell_crowd(changes))

    def _tell_crowd(self, changes: int) -> None:
        if changes == self._crowd_changes:
            self._send_to(watcher for watcher in self.watchers if not watcher.knows_crowd)

    def _send_to(self, watchers: Iterable[Watcher]) -> None:
        steps = self.table.game.step_count
        for watcher in watchers:
            watcher.update(self._renderer, steps)

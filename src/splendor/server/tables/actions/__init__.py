"""What can happen at a table, with one module for each family of actions.

A module holds its commands with their checks, and its events with what they do to the table. To add
an action, write its `Command` and `Event` in any module of this folder, and give it a route.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from splendor.messages import Message
from splendor.server.infra.limits import MOST_EVENTS
from splendor.server.tables.actions.ending import final_events
from splendor.server.tables.actions.playing import Moved
from splendor.server.tables.table import Command, Denied, Event, Table


class Decision(NamedTuple):
    events: list[Event]
    """It is empty if the command changes nothing."""
    table: Table
    """The table after those events."""


def decide(table: Table, command: Command, now: float = 0) -> Decision:
    """Works out what a command does, or raises `Refused`. `now` is the server's uptime."""
    if command.is_repeatable and table.event_count >= MOST_EVENTS:
        raise Denied(Message("tables.too_many_events"))
    events = [replace(event, uptime=now) for event in command.events(table, now)]
    if not events:
        return Decision([], table)
    after = apply_events(table, events, table.version + 1)
    if not table.game.over and (ending := final_events(after)):
        return Decision(events + ending, apply_events(after, ending, after.version))
    return Decision(events, after)


def apply_events(table: Table, events: Iterable[Event], version: int) -> Table:
    """Returns a new table, and leaves the given one as it was."""
    table = table.copy()
    for event in events:
        due = _due(table)
        event.apply(table)
        if _due(table) != due:
            _note_time(table, event)
        table.event_count += 1
    table.version = version
    return table


def _due(table: Table) -> tuple[int, bool, bool]:
    """Returns a value that changes when another step is due, or another player must make it."""
    game = table.game
    return game.step_count, bool(table.open_seats), game.state.mover in game.bots


def _note_time(table: Table, event: Event) -> None:
    """Starts timing the step that is now due. After a move, it first notes how long that took."""
    since, now = table.waiting_since, event.uptime
    if isinstance(event, Moved):
        now = event.at if now is None else now
        if since is not None and now is not None and now >= since:
            table.game.move_times[table.game.step_count - 1] = round(now - since, 1)
    table.waiting_since = now

"""What can happen at a table, with one module for each family of actions.

A module holds its commands with their checks, and its events with what they do to the table. To add
an action, write its `Command` and `Event` in any module of this folder, and give it a route.
"""

from collections.abc import Iterable
from typing import NamedTuple

from splendor.messages import Message
from splendor.server.infra.limits import MOST_EVENTS
from splendor.server.tables.actions.ending import final_events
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
    events = command.events(table, now)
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
        event.apply(table)
        table.event_count += 1
    table.version = version
    return table

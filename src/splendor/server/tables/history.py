"""Rebuilding a table from its stored events, and taking a player's name out of them."""

import pkgutil
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, Union

import msgspec
from msgspec.structs import replace

from splendor import dumps
from splendor.records.parser import parse_strict
from splendor.records.tree import rename_in_comments
from splendor.server.players.identity import Visitor
from splendor.server.players.names import distinct_name, likeness
from splendor.server.tables import actions
from splendor.server.tables.actions.seating import Merged, Sat, SeatClaimed, SeatFreed
from splendor.server.tables.opening import Opened
from splendor.server.tables.table import Event, Table

for _module in pkgutil.iter_modules(actions.__path__, f"{actions.__name__}."):
    import_module(_module.name)  # This defines its events.

EVENT_TYPES = tuple(Event.__subclasses__())
decode_event = msgspec.json.Decoder[Event](Union[EVENT_TYPES]).decode  # noqa: UP007


def replay_events(id: str, events: Sequence[Event], version: int) -> Table:
    opened, *later = events
    if not isinstance(opened, Opened):
        raise ValueError("the first event does not open the table")
    return actions.apply_events(opened.new_table(id), later, version)


class Renaming(NamedTuple):
    visitor: Visitor
    name: str
    old_name: str | None = None
    """If it is given and the player shared a device, only the seat with this name is renamed."""


def renamed(table: Table, history: Sequence[Event], renaming: Renaming) -> list[Event]:
    """Returns the history with a new name in each event that named one of the player's seats.

    This is the only change that is ever made to stored events.
    """
    events, held = list(history), table.seats_held_by(renaming.visitor)
    names = [table.left_by(seat) or table.game.names[seat] for seat in table.seats]
    if renaming.old_name and len(held) > 1:
        held = [seat for seat in held if likeness(names[seat]) == likeness(renaming.old_name)]
    taken = [name for seat, name in enumerate(names) if seat not in held]
    for number, seat, is_freed in _namings(history, renaming.visitor):
        if not is_freed and seat not in held:
            continue
        taken.append(name := distinct_name(renaming.name, taken))
        match event := events[number]:
            case Sat():
                events[number] = replace(event, name=name)
            case Opened():
                events[number] = replace(event, record=_with_name(event.record, seat, name))
    return events


def _namings(history: Sequence[Event], visitor: Visitor) -> list[tuple[int, int, bool]]:
    """Finds the seats that the visitor holds, or held until they were freed.

    For each, it returns the number of the event that named it, the seat, and whether it was freed.
    """
    seats: dict[int, tuple[int, Visitor]] = {}
    freed = []
    for number, event in enumerate(history):
        match event:
            case Opened(holders=holders):
                seats = {seat: (0, held.visitor) for seat, held in enumerate(holders) if held}
            case Sat(seat, _, holder):
                seats[seat] = number, holder.visitor
            case SeatClaimed(seat, holder):
                seats[seat] = seats[seat][0], holder.visitor
            case Merged(old, new):
                seats = {seat: (n, new if who == old else who) for seat, (n, who) in seats.items()}
            case SeatFreed(seat) if seat in seats:
                freed.append((seat, seats.pop(seat)))
    held = [(n, seat, False) for seat, (n, who) in seats.items() if who == visitor]
    return held + [(n, seat, True) for seat, (n, who) in freed if who == visitor]


def _with_name(record: str, seat: int, name: str) -> str:
    game = parse_strict(record)
    rename_in_comments(game, seat, name)
    game.handovers = [
        h._replace(name=name) if h.seat == seat and not h.was_bot else h for h in game.handovers
    ]
    if seat not in game.bots:
        game.names[seat] = name
    return dumps(game)

"""Taking a name out of a table's past. It is the one change that is made to stored events."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from splendor import dumps
from splendor.records.reading import loads_own
from splendor.server.players.identity import Visitor
from splendor.server.players.names import distinct_name, likeness
from splendor.server.tables.events import Change, Merged, Opened, Sat, SeatClaimed, SeatFreed
from splendor.server.tables.table import Table


class Renaming(NamedTuple):
    visitor: Visitor
    name: str
    old_name: str | None = None
    """If given, on a shared device only the seat of this name is the player's own."""


def renamed(
    table: Table, history: Sequence[Opened | Change], renaming: Renaming
) -> dict[int, Opened | Change]:
    """By their numbers, the events that gave the player's seats a name, now with the new one."""
    events, held = dict(enumerate(history)), table.seats_held_by(renaming.visitor)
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
    return {number: event for number, event in events.items() if event != history[number]}


def _namings(history: Sequence[Opened | Change], visitor: Visitor) -> list[tuple[int, int, bool]]:
    """For each seat that they hold, or held until it was freed, the event that named it."""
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
    game = loads_own(record)
    game.handovers = [
        h._replace(name=name) if h.seat == seat and not h.was_bot else h for h in game.handovers
    ]
    # The first release left a person's name on the seat that a bot had taken over.
    if seat not in game.bots or all(handover.seat != seat for handover in game.handovers):
        game.names[seat] = name
    return dumps(game)

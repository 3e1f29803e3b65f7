"""Taking a name out of a table's past. It is the one change that is made to stored events."""

from collections.abc import Sequence

from msgspec.structs import replace

from splendor import dumps
from splendor.records.reading import loads_own
from splendor.server.players.identity import Visitor
from splendor.server.tables.events import Change, Opened, Sat
from splendor.server.tables.names import distinct_name
from splendor.server.tables.table import Table


def renamed(
    table: Table, history: Sequence[Opened | Change], visitor: Visitor, name: str
) -> dict[int, Opened | Change]:
    """By their numbers, the events that gave the visitor's seats a name, now with this one."""
    events, held = dict(enumerate(history)), table.seats_held_by(visitor)
    taken = [table.left_by(s) or table.game.names[s] for s in table.seats if s not in held]
    for seat in held:
        taken.append(distinct_name(name, taken))
        sittings = [n for n, e in events.items() if isinstance(e, Sat) and e.seat == seat]
        match event := events[number := max(sittings, default=0)]:
            case Sat():
                events[number] = replace(event, name=taken[-1])
            case Opened():
                events[number] = replace(event, record=_with_name(event.record, seat, taken[-1]))
    return {number: event for number, event in events.items() if event != history[number]}


def _with_name(record: str, seat: int, name: str) -> str:
    game = loads_own(record)
    game.handovers = [
        h._replace(name=name) if h.seat == seat and not h.was_bot else h for h in game.handovers
    ]
    # The first release left a person's name on the seat that a bot had taken over.
    if seat not in game.bots or all(handover.seat != seat for handover in game.handovers):
        game.names[seat] = name
    return dumps(game)

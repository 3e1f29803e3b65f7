"""What each event does to a table. Whether it may happen was decided before it was stored."""

from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never

from splendor.records.handovers import infer_handovers
from splendor.records.reading import loads_own
from splendor.rules.game import BotSeat, Termination
from splendor.rules.handovers import give_to_bot, hand_over
from splendor.rules.notation import parse_move
from splendor.server.tables import events
from splendor.server.tables.table import Table
from splendor.solo import codes
from splendor.solo.challenge import Challenge

parsed = lru_cache(maxsize=4096)(parse_move)


def opened_table(id: str, event: events.Opened) -> Table:
    game, challenge = loads_own(event.record), None
    if len(event.holders) != len(game.names):
        raise ValueError("the seats do not match the record")
    if game.rules.solo:
        challenge = codes.decode(event.code) if event.code else Challenge.of(game)
    holders, members = list(event.holders), frozenset(event.members)
    infer_handovers(game, [seat for seat, holder in enumerate(holders) if holder])
    invited = frozenset(event.invited)
    return Table(
        id, game, holders, event.host, members, event.origin, challenge, event.day, invited
    )


def fold(table: Table, changes: Iterable[events.Change], version: int) -> Table:
    """A new table. The one given stays as it was."""
    table = table.copy()
    for event in changes:
        _apply(table, event)
        table.event_count += 1
    table.version = version
    return table


def _apply(table: Table, event: events.Change) -> None:
    game = table.game
    match event:
        case events.Moved(move, drawn):
            if drawn:
                game.put_on_top(drawn)
            game.play(parsed(move))
        case events.Undone(steps):
            for _ in range(steps):
                game.undo()
            game.assisted.add("undo")
        case events.Hinted():
            game.assisted.add("hints")
        case events.Resigned(seat, str(bot)):
            give_to_bot(game, seat, "resigned", bot)
        case events.Resigned(seat):
            game.terminate(Termination("resignation", seat))
        case events.Forfeited(seat, str(bot)):
            give_to_bot(game, seat, "forfeited", bot)
        case events.Forfeited(seat):
            game.terminate(Termination("forfeit", seat))
        case events.Replaced(seat, bot):
            give_to_bot(game, seat, "replaced", bot)
        case events.Returned(seat):
            hand_over(game, seat, "returned", str(table.left_by(seat)), None)
            table.members |= table.holders_of([seat])
        case events.Joined(seat):
            table.invited -= {seat}
        case events.Stopped():
            game.terminate(Termination("round cap"))
        case events.Ended(winners):
            if not game.over or game.winners != winners:
                raise ValueError("the moves do not lead to the stored result")
        case events.Sat(seat, name, holder):
            game.names[seat], table.holders[seat] = name, holder
            table.members |= {holder.visitor}
        case events.BotSat(seat, name, bot):
            game.names[seat], game.bots[seat] = name, BotSeat(bot)
        case events.SeatFreed(seat, by_another):
            if by_another:
                table.freed |= table.holders_of([seat])
            if any(before.mover == seat for before, _, _ in game.steps()):  # In a rematch.
                hand_over(game, seat, "freed", "", None)
            table.invited -= {seat}
            game.names[seat], table.holders[seat] = "", None
        case events.SeatClaimed(seat, holder):
            table.holders[seat] = holder
            table.members |= {holder.visitor}
        case events.HostChanged(host):
            table.host = host
        case events.Unlisted(visitor):
            table.members -= {visitor}
        case events.DealRevealed():
            table.origin = "retry"
        case events.RematchOpened(id):
            table.rematch = id
        case _:
            assert_never(event)

"""What each event does to a table. Whether it may happen was decided before it was stored."""

from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never

from splendor import loads
from splendor.rules.game import BotSeat, Game, Termination
from splendor.rules.notation import parse_move
from splendor.server.tables import events
from splendor.server.tables.table import Table
from splendor.solo import codes
from splendor.solo.challenge import Challenge

parsed = lru_cache(maxsize=4096)(parse_move)


def opened_table(id: str, event: events.Opened) -> Table:
    game, challenge = loads(event.record), None
    if len(event.holders) != len(game.names):
        raise ValueError("the seats do not match the record")
    if game.rules.solo:
        challenge = codes.decode(event.code) if event.code else Challenge.of(game)
    holders, members = list(event.holders), frozenset(event.members)
    return Table(id, game, holders, event.host, members, event.origin, challenge, event.day)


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
        case events.Resigned(seat, bot) | events.Forfeited(seat, bot):
            if bot:
                _seat_bot(game, seat, bot)
            else:
                resigned = isinstance(event, events.Resigned)
                game.terminate(Termination("resignation" if resigned else "forfeit", seat))
        case events.Replaced(seat, bot):
            _seat_bot(game, seat, bot)
        case events.Stopped():
            game.terminate(Termination("round cap"))
        case events.Ended(winners):
            if not game.over or game.winners != winners:
                raise ValueError("the moves do not lead to the stored result")
        case events.Sat(seat, name, holder):
            game.names[seat], table.holders[seat] = name, holder
            table.members |= {holder.visitor}
        case events.BotSat(seat, name, bot):
            game.names[seat] = name
            _seat_bot(game, seat, bot)
        case events.SeatFreed(seat):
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


def _seat_bot(game: Game, seat: int, bot: str) -> None:
    game.bots[seat] = BotSeat(bot, game.state.turn + 1)

"""What each event does to a table. Whether it may happen was decided before it was stored."""

from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never

from splendor.records.handovers import infer_handovers
from splendor.records.reading import loads_own
from splendor.rules.game import BotSeat, Termination
from splendor.rules.handovers import give_to_bot, hand_over
from splendor.rules.notation import parse_move
from splendor.rules.state import State
from splendor.server.players.identity import Visitor
from splendor.server.tables import events
from splendor.server.tables.table import Clocks, Holder, Table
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
    control = event.terms.clock
    return Table(
        id,
        game,
        holders,
        event.host,
        members,
        event.origin,
        challenge,
        event.day,
        terms=event.terms,
        clocks=Clocks((control.at_start,) * len(holders)) if control else None,
        invited=frozenset(event.invited),
        imported=event.origin == "record" and game.over,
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
        case events.Moved(move, drawn, at):
            before = game.state
            if drawn:
                game.put_on_top(drawn)
            game.play(parsed(move))
            if at is not None:
                _press_clock(table, before, at)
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
        case events.TimedOut(seat, bot):
            table.clocks = table.clocks and table.clocks.with_left(seat, 0, table.clocks.since)
            if bot:
                give_to_bot(game, seat, "timeout", bot)
            else:
                game.terminate(Termination("timeout", seat))
        case events.Abandoned():
            game.terminate(Termination("abandoned"))
        case events.Merged(old, new):
            _merge(table, old, new)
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
            table.declined = tuple(one for one in table.declined if one[0] != holder.visitor)
        case events.BotSat(seat, name, bot):
            game.names[seat], game.bots[seat] = name, BotSeat(bot)
        case events.SeatFreed(seat, by_another):
            if by_another:
                table.freed |= table.holders_of([seat])
            elif seat in table.invited and (invitee := table.player_at(seat)):
                table.declined += ((invitee, game.names[seat]),)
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


def _press_clock(table: Table, before: State, at: float) -> None:
    clocks, control, seat, turn = (
        table.clocks,
        table.terms.clock,
        before.mover,
        table.game.state.turn,
    )
    if not clocks or not control:
        raise ValueError("a move is timed at a table with no clock")
    if clocks.since is not None:
        left = clocks.left_at(seat, seat, at)
        left = control.after_turn(left) if turn > before.turn else left
        table.clocks = clocks.with_left(seat, left, at)
    elif not any(table.player_at(waiting) for waiting in table.seats[turn:]):
        table.clocks = Clocks(clocks.left, at)


def _merge(table: Table, old: Visitor, new: Visitor) -> None:
    def now(visitor: Visitor) -> Visitor:
        return new if visitor == old else visitor

    table.holders = [held and Holder(now(held.visitor), held.key) for held in table.holders]
    table.members, table.freed = (frozenset(map(now, s)) for s in (table.members, table.freed))
    table.declined = tuple((now(visitor), name) for visitor, name in table.declined)
    table.host = now(table.host)

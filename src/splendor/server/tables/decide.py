"""From a table and a command to events. It is pure: the time is given to it too."""

from typing import NamedTuple, assert_never

from splendor.server.infra.limits import LONGEST_GAME, MOST_EVENTS
from splendor.server.tables import commands, events, playing, seating
from splendor.server.tables.denial import Denied, Reason
from splendor.server.tables.fold import fold
from splendor.server.tables.table import Table

_REPEATABLE = (commands.Undo, commands.TakeHint, commands.Sit, commands.Claim)


class Decision(NamedTuple):
    events: list[events.Change]
    """Empty if the command changes nothing."""
    table: Table
    """With those events folded in."""


def decide(table: Table, command: commands.Command, now: float = 0) -> Decision:
    """`now` is the server's uptime. Raises `Denied`."""
    if table.event_count >= MOST_EVENTS and isinstance(command, _REPEATABLE):
        raise Denied(Reason.TOO_MANY_EVENTS)
    happened = _events_for(table, command, now)
    if not happened:
        return Decision([], table)
    after = fold(table, happened, table.version + 1)
    if not table.game.over and (ending := _ending(after)):
        return Decision(happened + ending, fold(after, ending, after.version))
    return Decision(happened, after)


def _events_for(table: Table, command: commands.Command, now: float) -> list[events.Change]:
    match command:
        case commands.Play():
            return playing.play(table, command, now)
        case commands.PlayBot():
            return playing.play_bot(table, command, now)
        case commands.Undo():
            return playing.undo(table, command)
        case commands.TakeHint():
            return playing.take_hint(table, command)
        case commands.Resign():
            return playing.resign(table, command)
        case commands.Sit():
            return seating.sit(table, command)
        case commands.SeatBot():
            return seating.seat_bot(table, command)
        case commands.FreeSeat():
            return seating.free_seat(table, command)
        case commands.Return():
            return seating.take_back(table, command)
        case commands.Join():
            return seating.join(table, command.visitor)
        case commands.Claim():
            return seating.claim(table, command)
        case commands.Leave():
            return seating.leave(table, command)
        case commands.CheckFlag():
            return playing.check_flag(table, now)
        case commands.Close():
            return playing.close(table, command)
        case commands.RevealDeal():
            is_first = table.origin == "shuffle" and not table.game.over
            return [events.DealRevealed()] if is_first else []
        case commands.LinkRematch(id):
            return [events.RematchOpened(id)]
    assert_never(command)


def _ending(table: Table) -> list[events.Change]:
    game = table.game
    if not game.over and game.state.turn < LONGEST_GAME:
        return []
    stopped: list[events.Change] = [] if game.over else [events.Stopped()]
    return [*stopped, *seating.withdraw_invitations(table), events.Ended(game.winners)]

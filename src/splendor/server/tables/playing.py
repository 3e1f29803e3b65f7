"""What a seated player may do: move, undo, take a hint and resign; and running out of time."""

from splendor.records.setup_position.draws import level_drawn
from splendor.rules.checking import checked
from splendor.rules.moves import Move
from splendor.server.players.identity import Visitor
from splendor.server.tables import commands, events, seating
from splendor.server.tables.denial import Denied, Reason, by_the_rules
from splendor.server.tables.fold import parsed
from splendor.server.tables.table import Table

SUBSTITUTE = "novice"
"""The bot that takes a seat which is given up."""
ALONE = ("solo", "bots")
"""The kinds of table at which help wrongs nobody."""
_LONGEST_ROUND = 16
"""In steps: four seats, and at most four steps in a turn."""


def play(table: Table, command: commands.Play, now: float) -> list[events.Change]:
    _require_up_to_date_player(table, command.visitor, command.version)
    _require_turn(table, command.visitor)
    game = table.game
    with by_the_rules():
        moved = _moved(table, checked(game.state, parsed(command.move), game.legal_moves()), now)
    return [*seating.join(table, command.visitor), moved] if table.invited else [moved]


def play_bot(table: Table, command: commands.PlayBot, now: float) -> list[events.Change]:
    if command.move is None:
        return [events.Forfeited(table.game.state.mover, _substitute(table))]
    return [_moved(table, command.move, now)]


def can_undo(table: Table, visitor: Visitor) -> bool:
    alone = table.kind in ALONE and table.status == "playing"
    return alone and _steps_since_last_turn(table, visitor) > 0


def undo(table: Table, command: commands.Undo) -> list[events.Change]:
    _require_up_to_date_player(table, command.visitor, command.version)
    if table.kind not in ALONE:
        raise Denied(Reason.UNDO_BETWEEN_PEOPLE)
    steps = _steps_since_last_turn(table, command.visitor)
    if not steps:
        raise Denied(Reason.NOTHING_TO_UNDO)
    return [events.Undone(steps)]


def take_hint(table: Table, command: commands.TakeHint) -> list[events.Change]:
    _require_up_to_date_player(table, command.visitor, command.version)
    if table.kind not in ALONE:
        raise Denied(Reason.HINT_BETWEEN_PEOPLE)
    _require_turn(table, command.visitor)
    return [events.Hinted()]


def resign(table: Table, command: commands.Resign) -> list[events.Change]:
    table.require_player(command.visitor, command.seat)
    table.require_playing()
    if command.seat in table.invited:  # It is only declined.
        return seating.leave(table, commands.Leave(command.visitor))
    if table.is_before_clocks:
        return [events.Abandoned()]
    return [events.Resigned(command.seat, _substitute(table))]


def check_flag(table: Table, now: float) -> list[events.Change]:
    if table.deadline is None or now < table.deadline:
        return []
    return [events.TimedOut(table.game.state.mover, _substitute(table))]


def close(table: Table, command: commands.Close) -> list[events.Change]:
    if table.game.over:
        return []
    if command.only_before_clocks and not table.is_before_clocks:
        raise Denied(Reason.UNDER_WAY)
    return [events.Abandoned()]


def _moved(table: Table, move: Move, now: float) -> events.Moved:
    state = table.game.state
    level = table.game.starts_from_position and level_drawn(state, state.play(move))
    drawn = state.decks[level - 1][0] if level else None
    return events.Moved(str(move), drawn, now if table.clocks else None)


def _substitute(table: Table) -> str | None:
    """A game of three or four goes on without whoever gives up."""
    return SUBSTITUTE if len(table.seats) > 2 else None


def _require_up_to_date_player(table: Table, visitor: Visitor, version: int) -> None:
    if not table.seats_played_by(visitor):
        raise Denied(Reason.NOT_SEATED)
    if version != table.version:
        raise Denied(Reason.OLD_VERSION)
    table.require_playing()


def _require_turn(table: Table, visitor: Visitor) -> None:
    if table.player_at(table.game.state.mover) != visitor:
        raise Denied(Reason.NOT_YOUR_TURN)


def _steps_since_last_turn(table: Table, visitor: Visitor) -> int:
    """Since the start of the visitor's last turn, or 0 if they have had none."""
    seats, game = table.seats_played_by(visitor), table.game
    recent = [before for before, _, _ in game.steps(max(0, game.step_count - _LONGEST_ROUND))]
    turn = max((state.turn for state in recent if state.mover in seats), default=None)
    return 0 if turn is None else sum(state.turn >= turn for state in recent)

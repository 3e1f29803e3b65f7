"""Making a move, and the help that a player may have with it: undoing and hints."""

from functools import lru_cache

from splendor.messages import Message
from splendor.records.from_position.draws import NO_CARD
from splendor.records.from_position.game import PositionGame, drawing_from
from splendor.rules.game import Drawn
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move
from splendor.rules.refusal import checked
from splendor.rules.state import State
from splendor.server.infra.errors import as_invalid
from splendor.server.players.identity import Visitor
from splendor.server.tables.actions.ending import Forfeited, substitute_at
from splendor.server.tables.actions.seating import Join
from splendor.server.tables.table import Clocks, Command, Denied, Event, NotYours, Table

ALONE = ("solo", "bots")
"""The kinds of table with only one person, who may therefore undo and take hints."""

EXPORT_AID = "export"

_parse_move = lru_cache(maxsize=4096)(parse_move)


class Play(Command, frozen=True):
    visitor: Visitor
    move: str
    version: int

    def events(self, table: Table, now: float) -> list[Event]:
        _require_up_to_date_player(table, self.visitor, self.version)
        _require_turn(table, self.visitor)
        with as_invalid():
            move = checked(table.game.state, _parse_move(self.move), table.game.legal_moves())
        joined = Join(self.visitor).events(table, now) if table.invited else []
        return [*joined, _moved(table, move, now)]


class PlayBot(Command, frozen=True):
    move: Move | None
    """It is None if the bot failed to move."""

    def events(self, table: Table, now: float) -> list[Event]:
        if self.move is None:
            return [Forfeited(table.game.state.mover, substitute_at(table))]
        return [_moved(table, self.move, now)]


class Moved(Event, frozen=True):
    move: str
    drawn: Drawn = None
    """The cards that the move drew, in a game from a position, whose decks have no fixed order."""
    at: float | None = None
    """The server's uptime, at a table with clocks."""

    def apply(self, table: Table) -> None:
        game, before, move = table.game, table.game.state, _parse_move(self.move)
        if isinstance(game, PositionGame):
            game.name_bought_reserve(move)
            game.play_drawing(move, self.drawn or NO_CARD)
        else:
            game.play(move)
        if self.at is not None:
            _press_clock(table, before, self.at)


def _moved(table: Table, move: Move, now: float) -> Moved:
    game = table.game
    move, drawn = drawing_from(game.state, move) if game.starts_from_position else (move, None)
    return Moved(str(move), drawn, now if table.clocks else None)


def _press_clock(table: Table, before: State, at: float) -> None:
    """Charges the mover for a step, or starts the clocks once every person has had a turn."""
    clocks, control, turn = table.clocks, table.terms.clock, table.game.state.turn
    if not clocks or not control:
        raise ValueError("a move is timed at a table with no clock")
    if clocks.since is not None:
        left = clocks.left_at(before.mover, before.mover, at)
        left = control.after_turn(left) if turn > before.turn else left
        table.clocks = clocks.with_left(before.mover, left, at)
    elif not any(table.player_at(waiting) for waiting in table.seats[turn:]):
        table.clocks = Clocks(clocks.left, at)


class Undo(Command, frozen=True):
    """Goes back to the start of the visitor's last turn."""

    is_repeatable = True
    visitor: Visitor
    version: int

    def events(self, table: Table, now: float) -> list[Event]:
        _require_up_to_date_player(table, self.visitor, self.version)
        if table.kind not in ALONE:
            raise Denied(Message("tables.undo_between_people"))
        steps = _steps_since_last_turn(table, self.visitor)
        if not steps:
            raise Denied(Message("tables.nothing_to_undo"))
        return [Undone(steps)]


class Undone(Event, frozen=True):
    steps: int

    def apply(self, table: Table) -> None:
        for _ in range(self.steps):
            table.game.undo()
        table.game.assisted.add("undo")


def can_undo(table: Table, visitor: Visitor) -> bool:
    is_alone = table.kind in ALONE and table.status == "playing"
    return is_alone and _steps_since_last_turn(table, visitor) > 0


def _steps_since_last_turn(table: Table, visitor: Visitor) -> int:
    """Counts the steps since the start of the visitor's last turn, or 0 if they have had none."""
    seats, game = table.seats_played_by(visitor), table.game
    latest_first = range(game.turn_at(max(0, game.step_count - 1)), game.turn_at(0) - 1, -1)
    turn = next((turn for turn in latest_first if turn % len(table.seats) in seats), None)
    return 0 if turn is None else table.steps_since(turn)


class TakeHint(Command, frozen=True):
    is_repeatable = True
    visitor: Visitor
    version: int

    def events(self, table: Table, now: float) -> list[Event]:
        _require_up_to_date_player(table, self.visitor, self.version)
        if table.kind not in ALONE:
            raise Denied(Message("tables.hint_between_people"))
        _require_turn(table, self.visitor)
        return [Hinted()]


class Hinted(Event, frozen=True):
    def apply(self, table: Table) -> None:
        table.game.assisted.add("hints")


class ExportDecks(Command, frozen=True):
    """Notes that the game's decks are in an export, where the player can read them."""

    def events(self, table: Table, now: float) -> list[Event]:
        return [DecksExported()] if table.can_count_unaided else []


class DecksExported(Event, frozen=True):
    def apply(self, table: Table) -> None:
        table.game.assisted.add(EXPORT_AID)


class RevealDeal(Command, frozen=True):
    """Notes that the player has opened the same solo deal at another table."""

    def events(self, table: Table, now: float) -> list[Event]:
        return [DealRevealed()] if table.origin == "shuffle" and not table.game.over else []


class DealRevealed(Event, frozen=True):
    """The game no longer counts as a first attempt."""

    def apply(self, table: Table) -> None:
        table.origin = "retry"


def _require_up_to_date_player(table: Table, visitor: Visitor, version: int) -> None:
    if not table.seats_played_by(visitor):
        raise NotYours(Message("tables.not_seated"))
    if version != table.version:
        raise Denied(Message("tables.old_version"))
    table.require_playing()


def _require_turn(table: Table, visitor: Visitor) -> None:
    if table.player_at(table.game.state.mover) != visitor:
        raise Denied(Message("tables.not_your_turn"))

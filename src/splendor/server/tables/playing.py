"""What a seated player may do: move, undo, take a hint and resign."""

from splendor.rules.game import BotSeat, Termination
from splendor.rules.moves import Move
from splendor.server.errors import Conflict, Forbidden, as_invalid
from splendor.server.limits import LONGEST_GAME
from splendor.server.players.identity import Visitor
from splendor.server.tables.table import Table

STAND_IN = "novice"
_ALONE = ("solo", "bots")
"""The kinds of table at which help wrongs nobody."""


def play(table: Table, visitor: Visitor, move: str, version: int) -> None:
    _require_up_to_date_player(table, visitor, version)
    _require_turn(table, visitor)
    with as_invalid():
        advance(table, move)


def advance(table: Table, move: Move | str) -> None:
    """Play for whoever is to move."""
    game = table.game
    game.play(move)
    table.update_log()
    if game.state.turn >= LONGEST_GAME and not game.over:
        game.terminate(Termination("round cap"))


def can_undo(table: Table, visitor: Visitor) -> bool:
    alone = table.status == "playing" and table.kind in _ALONE
    return alone and _start_of_last_turn(table, visitor) is not None


def undo(table: Table, visitor: Visitor, version: int) -> None:
    _require_up_to_date_player(table, visitor, version)
    if table.kind not in _ALONE:
        raise Conflict("A move cannot be taken back in a game between people.")
    start = _start_of_last_turn(table, visitor)
    if start is None:
        raise Conflict("There is no move of yours to take back.")
    for _ in table.log[start:]:
        table.game.undo()
    table.update_log()
    table.game.assisted.add("undo")


def require_hint_allowed(table: Table, visitor: Visitor, version: int) -> None:
    _require_up_to_date_player(table, visitor, version)
    if table.kind not in _ALONE:
        raise Conflict("There are no hints in a game between people.")
    _require_turn(table, visitor)


def take_hint(table: Table, visitor: Visitor, version: int) -> None:
    require_hint_allowed(table, visitor, version)
    table.game.assisted.add("hints")


def resign(table: Table, visitor: Visitor, seat: int) -> None:
    table.require_player(visitor, seat)
    table.require_playing()
    if len(table.seats) <= 2:
        table.game.resign(seat)
    else:
        table.game.bots[seat] = BotSeat(STAND_IN, table.game.state.turn + 1)


def _require_up_to_date_player(table: Table, visitor: Visitor, version: int) -> None:
    if not table.seats_played_by(visitor):
        raise Forbidden("You have no seat in this game.")
    if version != table.version:
        raise Conflict("The table has changed since you chose that; have another look.")
    table.require_playing()


def _require_turn(table: Table, visitor: Visitor) -> None:
    if table.player_at(table.game.state.mover) != visitor:
        raise Conflict("It is not your turn.")


def _start_of_last_turn(table: Table, visitor: Visitor) -> int | None:
    """As a place in the log."""
    seats = table.seats_played_by(visitor)
    turn = next((entry["turn"] for entry in reversed(table.log) if entry["seat"] in seats), None)
    return next((place for place, entry in enumerate(table.log) if entry["turn"] == turn), None)


def forfeit(table: Table) -> None:
    """The bot to move has failed. As after a resignation, a larger game goes on without it."""
    game, seat = table.game, table.game.state.mover
    if len(table.seats) > 2:
        game.bots[seat] = BotSeat(STAND_IN, game.state.turn + 1)
    else:
        game.terminate(Termination("forfeit", seat))

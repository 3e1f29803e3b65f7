"""Finds the moves that win a game with expansions within the mover's own turn.

The proof search knows only the base game, so this is all that is proven with expansions.
"""

from collections.abc import Container, Sequence
from random import Random

from splendor.analysis.lines import in_guess
from splendor.rules.expansions.orient import TakeFree
from splendor.rules.expansions.strongholds import STRONGHOLDS_EACH, RemoveStronghold, conquerable
from splendor.rules.moves import Move
from splendor.rules.pieces import CITIES
from splendor.rules.state import State, View
from splendor.rules.turn import after

_NEAR = 12
"""A win is looked for only if the mover lacks at most this many points."""


def winning_this_turn(view: View, moves: Sequence[Move]) -> list[Move]:
    """Returns those of the moves after which the mover can end this turn as the only winner."""
    goal = min((CITIES[city].points for city in view.cities), default=view.rules.target)
    if view.mover < len(view.players) - 1 or view.player.points + _NEAR < goal:
        return []
    state, unseen = view.sample(Random(0)), set[int]().union(*view.unseen())
    return [m for m in moves if _wins(after(state, in_guess(m, view, state)), view, unseen)]


def _wins(state: State, start: View, unseen: Container[int]) -> bool:
    if state.turn > start.turn:
        return state.winners == (start.mover,)
    return any(_wins(after(state, move), start, unseen) for move in _choices(state, unseen))


def _choices(state: State, unseen: Container[int]) -> list[Move]:
    """Returns one move for each way in which a later step can change the turn's result."""
    moves = state.legal_moves()
    if state.step == "stronghold":  # All that matters is whether a conquest can follow.
        pair = state.mover, STRONGHOLDS_EACH - 1
        pairs = [each.card for each in state.strongholds if (each.seat, each.towers) == pair]
        kinds = {(isinstance(m, RemoveStronghold), m.named_card in pairs): m for m in moves}
        return list(kinds.values())
    if state.step in ("keep", "return", "noble") or (
        state.step == "gem" and not conquerable(state)
    ):
        return moves[:1]
    return [move for move in moves if not (isinstance(move, TakeFree) and move.card in unseen)]

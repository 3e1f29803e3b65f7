"""Finds wins that the seat to move can force against every reply, whatever cards are drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from splendor.analysis.winning_turns import winning_this_turn
from splendor.rules.moves import Move
from splendor.rules.state import View

EFFORT = 200_000
"""By default a search visits at most this many positions, which takes about a tenth of a second."""


class ForcedWin(NamedTuple):
    turns: int
    """The seat wins alone within this many of its turns, counting the one that it is playing."""
    moves: tuple[Move, ...]
    """These moves are proven to do so. Another move may do so too, if its proof took too long."""


def forced_win(view: View, effort: int = EFFORT) -> ForcedWin | None:
    """Returns the shortest win that can be proven from the view of the seat to move.

    None means that no proof was found among `effort` positions, and not that there is no win. The
    same arguments always give the same answer.
    """
    return _shortest(view, view.legal_moves(), effort)


def forced_win_with(view: View, move: Move, effort: int = EFFORT) -> ForcedWin | None:
    """Works like `forced_win`, for the wins that begin with this legal move."""
    return _shortest(view, [move], effort)


def _shortest(view: View, moves: Sequence[Move], effort: int) -> ForcedWin | None:
    if view.rules.expansions:
        winning = winning_this_turn(view, moves)
        return ForcedWin(1, tuple(winning)) if winning else None
    from splendor.engine.precompile import warm_up_prover
    from splendor.engine.proof.prover import Prover, win_is_near

    if not (moves and win_is_near(view)):
        return None
    warm_up_prover()
    turns = {move: turns for turns, move in Prover(view, effort).shortest_wins(moves)}
    return ForcedWin(min(turns.values()), tuple(m for m in moves if m in turns)) if turns else None

"""Answers the questions of a long puzzle's referee with the engine's proof search."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from splendor.analysis.puzzles.proof import TooHard, priority
from splendor.rules.moves import Move
from splendor.rules.state import State
from splendor.rules.turn import after

if TYPE_CHECKING:
    from splendor.engine.proof.prover import Prover

_NODES_FOR_A_POSITION = 100
"""Each position of the limit allows this many nodes, since a referee starts many searches."""
_MOST_NODES = 100_000_000


class CompiledProver:
    """Works like `PlainProver`, but loads the engine when it is first asked."""

    def __init__(self, root: State, turns: int, any_draw: bool, limit: float) -> None:
        self._seat, self._any_draw = root.mover, any_draw
        self._end = root.turn - root.mover + turns * len(root.players)
        self._nodes = int(min(_MOST_NODES, limit * _NODES_FOR_A_POSITION))

    def wins_with(self, state: State, move: Move) -> bool:
        then = after(state, move)
        if then.over or then.turn >= self._end:
            return then.winners == (self._seat,) and then.turn <= self._end
        if (wins := self._prover(state).wins(self._turns_left(state), move)) is None:
            raise TooHard
        return wins

    def winning_moves(self, state: State) -> Iterator[Move]:
        moves = sorted(state.legal_moves(), key=priority, reverse=True)
        return (move for move in moves if self.wins_with(state, move))

    def _turns_left(self, state: State) -> int:
        rounds = (self._end - state.turn + state.mover) // len(state.players)
        return rounds - (state.mover > self._seat)

    def _prover(self, state: State) -> "Prover":
        from splendor.engine.precompile import warm_up_prover
        from splendor.engine.proof.prover import Prover

        warm_up_prover()
        return Prover(state.view(self._seat) if self._any_draw else state, self._nodes, self._seat)

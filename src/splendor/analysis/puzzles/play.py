"""Judges the steps of the player who solves a puzzle, and plays the defence against them."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import islice

from splendor.analysis.puzzles.compiled_proof import CompiledProver
from splendor.analysis.puzzles.proof import PlainProver, priority
from splendor.rules.moves import Move, ReserveBlind
from splendor.rules.state import State
from splendor.rules.turn import after

_THREATS = 3
_LONGEST_PLAIN = 3
"""A puzzle of up to this many turns is judged without the compiled engine."""


class Referee:
    """Judges with the decks as they lie. Only a puzzle's first move must win against every draw."""

    def __init__(self, root: State, turns: int, limit: float = math.inf) -> None:
        """A proof that needs more than `limit` positions in plain Python raises `TooHard`."""
        kind = PlainProver if turns <= _LONGEST_PLAIN else CompiledProver
        prover = partial(kind, root, limit=limit)
        self._root, self._sure = root, prover(turns, any_draw=True)
        self._in_time = prover(turns, any_draw=False)
        self._sooner = prover(turns - 1, any_draw=False)

    def still_wins(self, state: State, move: Move) -> bool:
        return self._in_time.wins_with(state, move)

    def replies(self, state: State) -> Iterator[Move]:
        """Yields the rival's steps until it is the solver's turn again."""
        while not state.over and state.mover != self._root.mover:
            yield (move := self._defence(state))
            state = after(state, move)

    def solution(self, first: Move) -> list[Move]:
        """Returns a whole winning line, in which no move of the solver relies on a lucky draw."""
        line, state = [first], after(self._root, first)
        while not state.over:
            if state.mover == self._root.mover:
                line.append(next(self._sure.winning_moves(state)))
            else:
                line.append(self._defence(state))
            state = after(state, line[-1])
        return line

    def _defence(self, state: State) -> Move:
        """Returns the step that delays the loss longest and stops the most winning replies."""
        moves = sorted(
            state.legal_moves(), key=lambda m: (isinstance(m, ReserveBlind), -priority(m))
        )
        idle = _at_turns_end(after(state, moves[-1]), state.turn)
        threats = list(islice(self._in_time.winning_moves(idle), _THREATS))

        def threats_left(move: Move) -> int:
            then = _at_turns_end(after(state, move), state.turn)
            return sum(self.still_wins(then, t) for t in threats if t in then.legal_moves())

        longest = [move for move in moves if not self._sooner.wins_with(state, move)]
        return min(longest or moves, key=threats_left)


def _at_turns_end(state: State, turn: int) -> State:
    while state.turn == turn:
        state = after(state, state.legal_moves()[0])
    return state

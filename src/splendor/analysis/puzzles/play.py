"""Judges the steps of the player who solves a puzzle, and plays the defence against them."""

from collections.abc import Iterator
from itertools import islice

from splendor.analysis.puzzles.proof import Prover, priority
from splendor.rules.moves import Move, ReserveBlind
from splendor.rules.state import State
from splendor.rules.turn import after

_THREATS = 3


class Referee:
    """Judges with the decks as they lie. Only a puzzle's first move must win against every draw."""

    def __init__(self, root: State, turns: int) -> None:
        self._root, self._turns = root, turns
        self._in_time = Prover(root, turns, any_draw=False)
        self._sooner = Prover(root, turns - 1, any_draw=False)

    def still_wins(self, state: State, move: Move) -> bool:
        return self._in_time.wins_with(state, move)

    def replies(self, state: State) -> Iterator[Move]:
        """Yields the rival's steps until it is the solver's turn again."""
        while not state.over and state.mover != self._root.mover:
            yield (move := self._defence(state))
            state = after(state, move)

    def solution(self, first: Move) -> list[Move]:
        """Returns a whole winning line, in which the solver uses no card that is drawn."""
        proof, line = Prover(self._root, self._turns, any_draw=True), [first]
        state = after(self._root, first)
        while not state.over:
            is_ours = state.mover == self._root.mover
            line.append(next(proof.winning_moves(state)) if is_ours else self._defence(state))
            state = after(state, line[-1])
        return line

    def _defence(self, state: State) -> Move:
        """Returns the step that delays the loss longest and stops the most winning replies."""
        moves = sorted(
            state.legal_moves(), key=lambda m: (isinstance(m, ReserveBlind), -priority(m))
        )
        idle = _at_turns_end(after(state, moves[-1]), state.turn)
        threats = list(islice(self._in_time.winning_moves(idle), _THREATS))

        def weakness(move: Move) -> tuple[bool, int]:
            then = _at_turns_end(after(state, move), state.turn)
            possible = [threat for threat in threats if threat in then.legal_moves()]
            return self._sooner.wins(then), sum(self.still_wins(then, move) for move in possible)

        return min(moves, key=weakness)


def _at_turns_end(state: State, turn: int) -> State:
    while state.turn == turn:
        state = after(state, state.legal_moves()[0])
    return state

"""The solver sees the decks, and runs ever wider beam searches until one finds a win."""

import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from splendor.engine.compile.jit import records
from splendor.engine.game import convert
from splendor.engine.game.position import POSITION
from splendor.engine.network.weights import shipped
from splendor.engine.precompile import warm_up_solver
from splendor.engine.search.beam_kernels import evaluate_all, new_workspace
from splendor.engine.search.cards_heuristic import evaluate_with_card_costs
from splendor.messages import InvalidValue, Message
from splendor.rules.moves import Move
from splendor.rules.state import State
from splendor.rules.turn import tokens_left
from splendor.solo.beam import beam, replayed

WIDTHS = (24, 100, 400, 1500, 5000, 15_000, 50_000)
EXHAUSTIVE_WIDTH = 100_000
"""An exhaustive search gives up when one step has more positions than this."""
_NEAR_THE_END = 7
"""With more tokens left than this, only a trivial proof is attempted."""


class Solution(NamedTuple):
    line: tuple[Move, ...] | None = None
    """Moves that win, checked by the rules."""
    impossible: bool = False
    """Whether it is proven that no line wins. Otherwise a win may have been missed."""


def solve(
    state: State,
    seconds: float = 5,
    *,
    shortest: bool = False,
    progress: Callable[[int], object] = id,
) -> Solution:
    """Searches for a win, and calls `progress` with the width of each beam.

    With `shortest` it does not stop at the first win, but spends all the time on shorter ones.
    """
    if not state.rules.solo:
        raise InvalidValue(Message("solo.solver_needs_solo"))
    if state.over:
        return Solution(()) if state.winners else Solution(impossible=True)
    warm_up_solver()
    workspace, packed = new_workspace(shipped("dealer"), exact=False), convert.pack(state)
    evaluators = (
        (evaluate_all, evaluate_with_card_costs) if state.rules.goal == "cards" else (evaluate_all,)
    )
    for evaluator in evaluators:  # Compile the cards heuristic before the clock starts.
        evaluator(workspace, records(POSITION, 0), np.zeros(0))
    deadline = time.monotonic() + seconds

    def out_of_time() -> bool:
        return time.monotonic() > deadline

    near_the_end = tokens_left(state.bank, state.players[0]) <= _NEAR_THE_END
    passes = [
        (width, min(0.1, 0.6 / width**0.6), evaluator)
        for width in WIDTHS
        for evaluator in evaluators
    ]
    proof = EXHAUSTIVE_WIDTH if near_the_end else WIDTHS[2], 0.0, evaluate_all
    passes.insert(2 * len(evaluators), proof)
    best, fewest = Solution(), None
    for width, least_prior, evaluator in passes:
        progress(width)
        found = beam(workspace, packed, width, least_prior, out_of_time, evaluator)
        if found.exhaustive:
            return Solution(impossible=True)
        if found.actions:
            line, end = replayed(state, found.actions)
            if end.winners and (fewest is None or end.turn < fewest):
                best, fewest = Solution(line), end.turn
        if out_of_time() or (best.line and not shortest):
            break
    return best

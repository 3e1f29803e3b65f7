"""A cache of the network's answers, which short searches of neighbouring positions share.

An answer from the cache is the one that the network would give, so it changes only the speed.
"""

import threading
from typing import Annotated, Any

import numpy as np

from splendor.engine.compile.jit import Array, Int64, kernel, layout_of
from splendor.engine.game.layouts import EXPANDED
from splendor.engine.game.position import SEATS, Position
from splendor.engine.game.rng import scramble
from splendor.engine.network.forward import evaluate, fill_priors
from splendor.engine.network.program import Evaluator

ENTRIES = 8192


class Evaluation:
    key: Int64
    values: Annotated[Array, "f8", SEATS]
    priors: Annotated[Array, "f4", EXPANDED.most_choices]


_EVALUATION = layout_of(Evaluation)


class _OfThread(threading.local):
    def __init__(self) -> None:
        self.cache = np.zeros(ENTRIES, _EVALUATION)


_OF_THREAD = _OfThread()


def evaluation_cache(shared: bool) -> Any:
    """Returns this thread's cache, or else a new one with a single entry."""
    return _OF_THREAD.cache if shared else np.zeros(1, _EVALUATION)


@kernel
def evaluate_cached(
    cache: list[Evaluation],
    position: Position,
    key: int,
    network: Evaluator,
    choices: Array,
    values: Array,
    priors: Array,
) -> None:
    """Fills `values` and `priors`. The key must tell apart both positions and their choices."""
    rules = position.players | position.points_goal << 8 | position.bonus_goal << 16
    key ^= scramble(network.outline.checksum << 32 | position.up_to_three << 24 | rules)
    known = cache[key & len(cache) - 1]
    if known.key != key:
        evaluate(position, network, known.values)
        fill_priors(network, position.mover, choices, known.priors)
        known.key = key
    for seat in range(position.players):
        values[seat] = known.values[seat]
    for index in range(len(choices)):
        priors[index] = known.priors[index]

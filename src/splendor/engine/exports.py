"""Lists the entries that `engine.wasm` holds. As a program, it compiles them into an object file.

A browser cannot compile, so each entry that bots, analysis or solo games call must be here, once
for each set of types that its arguments can have.
"""

import gc
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from splendor.engine.compile.jit import records
from splendor.engine.compile.retarget import object_file
from splendor.engine.game import convert
from splendor.engine.game.expansions.convert import _update_goals
from splendor.engine.game.layouts import BASE, EXPANDED
from splendor.engine.game.rng import new_rng
from splendor.engine.network.weights import blank
from splendor.engine.proof.search import prove
from splendor.engine.proof.workspace import WORKSPACE
from splendor.engine.search.beam_kernels import (
    evaluate_all,
    expand_all,
    improve_deal,
    new_workspace,
)
from splendor.engine.search.cards_heuristic import subtract_card_costs
from splendor.engine.search.mcts import begin, simulate
from splendor.engine.search.search_run import _look_up
from splendor.engine.search.tree import SearchConfig, new_tree


def calls() -> Iterator[tuple[Any, ...]]:
    """Yields each entry with sample arguments, of which only the types matter."""
    row, rows, values = np.zeros(2, np.int64), np.zeros((2, 2), np.int64), np.zeros(2)
    for layout in (BASE, EXPANDED):
        tree, positions = new_tree(1, SearchConfig(), 0, layout=layout), records(layout.position, 2)
        yield convert.play, positions[0], 0
        yield convert._legal, positions[0]
        yield begin, tree, positions[0], False
        yield simulate, tree, 0
        yield _look_up, tree, positions, row, rows
    yield _update_goals, records(EXPANDED.position, 1)[0]
    workspace, positions = new_workspace(blank()), records(BASE.position, 2)
    yield prove, records(WORKSPACE, 1)[0], positions, rows, row
    yield expand_all, workspace, positions, 0.0, positions, rows
    yield evaluate_all, workspace, positions, values
    yield subtract_card_costs, workspace, positions, values
    yield improve_deal, workspace, positions[0], new_rng(0), 0


if __name__ == "__main__":
    gc.disable()  # Numba keeps nearly all that it makes, and this process is soon gone.
    Path(sys.argv[1]).write_bytes(object_file(calls()))

"""Compiles the engine ahead of use, in parts, so that a first move waits for only one."""

from functools import cache

import numpy as np

from splendor.engine.compile.jit import is_stored, records, taking_turns
from splendor.engine.game import convert
from splendor.engine.game.actions import RESERVE
from splendor.engine.game.layouts import BASE, Layout
from splendor.engine.game.position import POSITION
from splendor.engine.game.rng import new_rng
from splendor.engine.network.weights import blank
from splendor.engine.proof.prover import Prover
from splendor.engine.search.beam_kernels import (
    evaluate_all,
    expand_all,
    improve_deal,
    new_workspace,
)
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
from splendor.rules.game import Game
from splendor.rules.variant import EXPANSIONS


@cache
def warm_up(layout: Layout = BASE) -> None:
    """Compiles or loads a layout's search, which is all that bots, hints and analysis need."""
    with taking_turns("search" if layout is BASE else "expansions"):
        packed = convert.pack(Game(seed=0, expansions=() if layout is BASE else EXPANSIONS).state)
        search = SearchRun(packed, Budget(2), SearchConfig(), seed=0)
        convert.play(packed, action := search.decide())
        if layout is not BASE:  # Analysis also reads the expected line.
            search.variation(action)
            convert.legal_actions(packed)


@cache
def warm_up_prover() -> None:
    """Compiles or loads the proof search, which is needed only when a win may be near."""
    state = Game(seed=0).state
    with taking_turns("prover"):
        Prover(state, nodes=1).wins(1, state.legal_moves()[0])


@cache
def warm_up_solver() -> None:
    """Compiles or loads the solo solver and the dealer."""
    packed = convert.pack(Game.solo(seed=0).state)
    with taking_turns("solver"):
        workspace, none = new_workspace(blank()), records(POSITION, 0)
        expand_all(workspace, none, 0.5, none, np.zeros((0, 3), np.int64))
        evaluate_all(workspace, none, np.zeros(0))
        improve_deal(workspace, packed, new_rng(0), 0)
        convert.play(packed, RESERVE)


def solver_is_compiled() -> bool:
    return all(map(is_stored, (expand_all, evaluate_all, improve_deal, convert.play)))

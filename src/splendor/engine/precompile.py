"""Compiling ahead of the first move."""

from functools import cache

import numpy as np
from filelock import FileLock

from splendor.engine.compile.cache import compiled_folder
from splendor.engine.compile.jit import records
from splendor.engine.game import convert
from splendor.engine.game.position import POSITION
from splendor.engine.game.rng import new_dice
from splendor.engine.network.forward import WEIGHTS
from splendor.engine.search.beam_kernels import branch, new_desk, rate, sweeten
from splendor.engine.search.search_run import Budget, Thought
from splendor.engine.search.tree import Style
from splendor.rules.game import Game


@cache
def warm_up() -> None:
    """Of several processes that start together one compiles, and the others load its work."""
    packed = convert.pack(Game(seed=0).state)
    with FileLock(compiled_folder() / "lock"):
        convert.play(packed, Thought(packed, Budget(2), Style(), seed=0).decide())
        desk, none = new_desk(records(WEIGHTS, 1)[0]), records(POSITION, 0)
        branch(desk, none, 0.5, none, np.zeros((0, 3), np.int64))
        rate(desk, none, np.zeros(0))
        sweeten(desk, convert.pack(Game.solo(seed=0).state), new_dice(0), 0)

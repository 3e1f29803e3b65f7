"""What self-play leaves for fitting: positions, with what the search and the game made of them."""

from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, entry
from splendor.engine.game.actions import ACTIONS
from splendor.engine.game.position import POSITION, SEATS, Position
from splendor.engine.network.features import SIGHT, Sight, look

EXAMPLE = np.dtype([("position", POSITION), ("policy", "f2", ACTIONS), ("values", "f4", SEATS)])
NOT_WEIGHED = -1
"""In `policy`: an action that the search did not have."""


def sights_of(positions: Array) -> dict[str, Array]:
    """The network's inputs by seat, the mover first, for positions of one number of players."""
    sights: Any = np.empty((positions["players"][0], len(positions)), SIGHT)
    _look_at_all(np.ascontiguousarray(positions), sights)  # type: ignore[arg-type]
    return {name: sights[name] for name in SIGHT.names or ()}


@entry
def _look_at_all(positions: list[Position], sights: list[list[Sight]]) -> None:
    for index in range(len(positions)):
        position = positions[index]
        for later in range(position.players):
            look(position, (position.mover + later) % position.players, sights[later][index])

"""Training examples: positions from self-play, each with a target policy and target values."""

from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, entry
from splendor.engine.game.actions import ACTIONS
from splendor.engine.game.position import OVER, POSITION, SEATS, Position
from splendor.engine.network.definition import Shape, inputs_of
from splendor.engine.network.features import FEATURES, Features
from splendor.engine.network.forward import extract_inputs
from splendor.rules.pieces import CARDS, NOBLES

EXAMPLE = np.dtype([("position", POSITION), ("policy", "f2", ACTIONS), ("values", "f4", SEATS)])
NOT_SEARCHED = -1
"""In `policy`, this marks an action that was not searched, and every action of a brief search."""
_BYTES = np.dtype((np.void, EXAMPLE.itemsize))  # NumPy copies these far faster than records.


def picked(examples: Array, places: Array) -> Array:
    return examples.view(_BYTES)[places].view(EXAMPLE)


def are_in_range(examples: Array) -> bool:
    """Says whether every seat, card and noble exists. Compiled code looks them up unchecked."""
    positions = examples["position"]
    most = dict.fromkeys(("market", "hands", "decks"), len(CARDS))
    most |= {"players": SEATS, "nobles": len(NOBLES), "step": OVER}
    return bool((positions["mover"] < positions["players"]).all()) and all(
        (positions[field] <= limit).all() for field, limit in most.items()
    )


def features_of(positions: Array, shape: Shape) -> dict[str, Array]:
    """Returns the network's inputs by seat, mover first, for positions with equally many seats."""
    features: Any = np.zeros((positions["players"][0], len(positions)), FEATURES)
    _extract_all(np.ascontiguousarray(positions), shape.features, features)  # type: ignore[arg-type]
    return {name: features[name] for name in inputs_of(shape)}


@entry
def _extract_all(positions: list[Position], version: int, features: list[list[Features]]) -> None:
    for index in range(len(positions)):
        position = positions[index]
        for later in range(position.players):
            seat = (position.mover + later) % position.players
            extract_inputs(position, seat, version, features[later][index])

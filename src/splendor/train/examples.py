"""Training examples: positions from self-play, each with a target policy and target values."""

from functools import cache
from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, entry
from splendor.engine.game.expansions.position import STEPS
from splendor.engine.game.layouts import BASE, Layout, layout_in
from splendor.engine.game.position import OVER, SEATS, Position
from splendor.engine.network.definition import FEATURES, Shape, inputs_of
from splendor.engine.network.features import Features
from splendor.engine.network.forward import extract_inputs
from splendor.rules.pieces import CITIES, NOBLES

NOT_SEARCHED = -1
"""In `policy`, this marks an action that was not searched, and every action of a brief search."""


@cache
def example_type(layout: Layout) -> np.dtype[Any]:
    policy = "policy", "f2", layout.searched_actions
    return np.dtype([("position", layout.position), policy, ("values", "f4", SEATS)])


def picked(examples: Array, places: Array) -> Array:
    as_bytes = np.dtype((np.void, examples.itemsize))  # NumPy copies these far faster than records.
    return examples.view(as_bytes)[places].view(examples.dtype)


def are_in_range(examples: Array) -> bool:
    """Says whether every seat, card and noble exists. Compiled code looks them up unchecked."""
    positions = examples["position"]
    most = dict.fromkeys(("market", "hands", "decks"), positions["decks"].shape[1])
    most |= {"players": SEATS, "nobles": len(NOBLES), "step": OVER}
    if layout_in(positions) is not BASE:
        most |= {"step": STEPS - 1, "cities": len(CITIES), "gained": most["decks"]}
    return bool((positions["mover"] < positions["players"]).all()) and all(
        (positions[field] <= limit).all() for field, limit in most.items()
    )


def features_of(positions: Array, shape: Shape) -> dict[str, Array]:
    """Returns the network's inputs by seat, mover first, for positions with equally many seats."""
    layout = layout_in(positions)
    features: Any = np.zeros((positions["players"][0], len(positions)), FEATURES[layout])
    _extract_all(np.ascontiguousarray(positions), shape.features, features)  # type: ignore[arg-type]
    return {name: features[name] for name in inputs_of(shape, layout)}


@entry
def _extract_all(positions: list[Position], version: int, features: list[list[Features]]) -> None:
    for index in range(len(positions)):
        position = positions[index]
        for later in range(position.players + 0):  # Unsigned seats would wrap when subtracted.
            seat = (position.mover + later) % position.players
            extract_inputs(position, seat, version, features[later][index])

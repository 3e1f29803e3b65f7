"""The engine lays out a game in one of two ways: for the base game, or for any with expansions.

Compiled code tells them apart by the type of the position, and Python code by a `Layout`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from splendor.engine.expansions import (  # noqa: F401  (importing them replaces kernels)
    actions,
    features,
    heuristic,
    outputs,
    position,
    standing,
    tactics,
    turn,
)
from splendor.engine.game import actions as base_actions
from splendor.engine.game import position as base_position
from splendor.engine.network import features as base_features
from splendor.engine.network import outputs as base_outputs
from splendor.rules.variant import Rules


@dataclass(frozen=True, eq=False)
class Layout:
    position: np.dtype[Any]
    table_slots: int
    actions: ModuleType
    """This module numbers the actions."""
    searched_actions: int
    """The search plays only actions below this number."""
    most_choices: int
    """No position has more legal actions for the search than this."""
    features: np.dtype[Any]
    logit_terms: Mapping[int, list[base_outputs.Output]]


BASE = Layout(
    base_position.POSITION,
    base_position.TABLE_SLOTS,
    base_actions,
    base_actions.ACTIONS,
    base_actions.KEEP,
    base_features.FEATURES,
    base_outputs.LOGIT_TERMS,
)
EXPANDED = Layout(
    position.POSITION,
    position.TABLE_SLOTS,
    actions,
    actions.DISCARD,
    actions.KEEP,
    features.FEATURES,
    outputs.LOGIT_TERMS,
)


def layout_for(rules: Rules) -> Layout:
    return EXPANDED if rules.expansions else BASE


def layout_in(packed: Any) -> Layout:
    """Returns the layout of a packed position, or of an array of them."""
    return EXPANDED if "expansions" in packed.dtype.names else BASE

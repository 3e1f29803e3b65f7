"""The engine lays out a game in one of two ways: for the base game, or for any with expansions.

Compiled code tells them apart by the type of the position, and Python code by a `Layout`. Importing
this module also makes the expansions' `standing` and `turn` replace the base game's kernels.
"""

from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np

from splendor.engine.game import actions as base_actions
from splendor.engine.game import position as base_position
from splendor.engine.game.expansions import actions, position, standing, turn  # noqa: F401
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


BASE = Layout(
    base_position.POSITION,
    base_position.TABLE_SLOTS,
    base_actions,
    base_actions.ACTIONS,
    base_actions.KEEP,
)
EXPANDED = Layout(
    position.POSITION,
    position.TABLE_SLOTS,
    actions,
    actions.DISCARD,
    actions.KEEP,
)


def layout_for(rules: Rules) -> Layout:
    return EXPANDED if rules.expansions else BASE


def layout_in(packed: Any) -> Layout:
    """Returns the layout of a packed position, or of an array of them."""
    return EXPANDED if "expansions" in packed.dtype.names else BASE

"""The memory layout of the network's weights, and of the activations that pass through it."""

from typing import Annotated

from splendor.engine.compile.jit import Array, layout_of
from splendor.engine.game.position import CARD_SLOTS
from splendor.engine.network.features import (
    CARD_FEATURES,
    GEM_FEATURES,
    HORIZON,
    PLAN_FEATURES,
    SEAT_FEATURES,
)
from splendor.rules.pieces import GOLD as GEMS

NARROW, WIDE, OUT = 32, 64, 8
POOLED = 3 * NARROW


class Weights:
    # The first block and the outputs.
    card_in: Annotated[Array, "f4", (CARD_FEATURES, NARROW)]
    gem_in: Annotated[Array, "f4", (GEM_FEATURES, NARROW)]
    gem_lacked: Annotated[Array, "f4", (NARROW, NARROW)]
    gem_charged: Annotated[Array, "f4", (NARROW, NARROW)]
    gem_given: Annotated[Array, "f4", (NARROW, NARROW)]
    card_again: Annotated[Array, "f4", (NARROW, NARROW)]
    card_costs: Annotated[Array, "f4", (NARROW, NARROW)]
    card_gives: Annotated[Array, "f4", (NARROW, NARROW)]
    seat_in: Annotated[Array, "f4", (SEAT_FEATURES, WIDE)]
    seat_pooled: Annotated[Array, "f4", (POOLED, WIDE)]
    outlook_own: Annotated[Array, "f4", (WIDE, WIDE)]
    outlook_rivals: Annotated[Array, "f4", (WIDE, WIDE)]
    seat_out: Annotated[Array, "f4", (WIDE, OUT)]
    card_plan: Annotated[Array, "f4", (NARROW, NARROW)]
    card_outlook: Annotated[Array, "f4", (WIDE, NARROW)]
    card_out: Annotated[Array, "f4", (NARROW, OUT)]
    gem_plan: Annotated[Array, "f4", (NARROW, NARROW)]
    gem_outlook: Annotated[Array, "f4", (WIDE, NARROW)]
    gem_out: Annotated[Array, "f4", (NARROW, OUT)]

    # What a deep network adds to those: the plans, and the second block's outputs.
    plans_in: Annotated[Array, "f4", (PLAN_FEATURES, NARROW)]
    reach_in: Annotated[Array, "f4", (2 * HORIZON, WIDE)]
    seat2_out: Annotated[Array, "f4", (WIDE, OUT)]
    card2_plan: Annotated[Array, "f4", (NARROW, NARROW)]
    gem2_plan: Annotated[Array, "f4", (NARROW, NARROW)]

    # The second block.
    gem2_own: Annotated[Array, "f4", (NARROW, NARROW)]
    gem2_rivals: Annotated[Array, "f4", (NARROW, NARROW)]
    gem2_lacked: Annotated[Array, "f4", (NARROW, NARROW)]
    gem2_given: Annotated[Array, "f4", (NARROW, NARROW)]
    gem2_outlook: Annotated[Array, "f4", (WIDE, NARROW)]
    card2_own: Annotated[Array, "f4", (NARROW, NARROW)]
    card2_rivals: Annotated[Array, "f4", (NARROW, NARROW)]
    card2_lacks: Annotated[Array, "f4", (NARROW, NARROW)]
    card2_gives: Annotated[Array, "f4", (NARROW, NARROW)]
    card2_outlook: Annotated[Array, "f4", (WIDE, NARROW)]
    seat2_pooled: Annotated[Array, "f4", (POOLED, WIDE)]
    seat2_outlook: Annotated[Array, "f4", (WIDE, WIDE)]
    outlook2_own: Annotated[Array, "f4", (WIDE, WIDE)]
    outlook2_rivals: Annotated[Array, "f4", (WIDE, WIDE)]

    deep: Annotated[bool, "?"]
    """A shallow network has only the first block, and its other layers are zero."""


class Layers:
    """The activations for one seat. In solo, those of the rivals stay zero."""

    first_cards: Annotated[Array, "f4", (CARD_SLOTS, NARROW)]
    cards: Annotated[Array, "f4", (CARD_SLOTS, NARROW)]
    rival_cards: Annotated[Array, "f4", (CARD_SLOTS, NARROW)]
    """This is the table as the other seats see it. The rows for the hand stay zero."""
    cards2: Annotated[Array, "f4", (CARD_SLOTS, NARROW)]
    gems: Annotated[Array, "f4", (GEMS, NARROW)]
    rival_gems: Annotated[Array, "f4", (GEMS, NARROW)]
    gems2: Annotated[Array, "f4", (GEMS, NARROW)]
    # Messages along each kind of link between gems and cards.
    by_lack: Annotated[Array, "f4", (GEMS, NARROW)]
    by_cost: Annotated[Array, "f4", (GEMS, NARROW)]
    by_bonus: Annotated[Array, "f4", (GEMS, NARROW)]
    pooled: Annotated[Array, "f4", (1, POOLED)]
    summary: Annotated[Array, "f4", (1, WIDE)]
    summary2: Annotated[Array, "f4", (1, WIDE)]
    rivals: Annotated[Array, "f4", (1, WIDE)]
    outlook: Annotated[Array, "f4", (1, WIDE)]
    outlook2: Annotated[Array, "f4", (1, WIDE)]
    context: Annotated[Array, "f4", (1, NARROW)]
    seat_out: Annotated[Array, "f4", (1, OUT)]
    card_out: Annotated[Array, "f4", (CARD_SLOTS, OUT)]
    gem_out: Annotated[Array, "f4", (GEMS, OUT)]
    spare: Annotated[Array, "f4", (1, OUT - 1)]
    """These zeros fill the last cache line."""
    exact: Annotated[bool, "?"]
    """If set, sums round as on every other processor, however slow that is on this one."""


WEIGHTS, LAYERS = layout_of(Weights), layout_of(Layers)
DEEP_NAMES = (WEIGHTS.names or ())[:-1]
SHALLOW_NAMES = DEEP_NAMES[: DEEP_NAMES.index("plans_in")]

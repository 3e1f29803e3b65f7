"""The network: a value for each seat and a prior for each action. `train/model.py` mirrors it.

Every seat is read by the same layers. Cards inform the gems that they need and give, the gems
inform the cards in return, and both are pooled into a summary. The seats' summaries then meet.
"""

from typing import Annotated, Any

import numpy as np

from splendor.engine.compile.arithmetic import exp
from splendor.engine.compile.jit import Array, kernel, layout_of, routine
from splendor.engine.compile.simd import add_product, add_transposed_product, put_product
from splendor.engine.game import actions
from splendor.engine.game.pieces import DECKS
from splendor.engine.game.position import CARD_SLOTS, TABLE_SLOTS, Position
from splendor.engine.network.features import (
    CARD_FEATURES,
    GEM_FEATURES,
    SEAT_FEATURES,
    Features,
    extract_features,
)
from splendor.rules.pieces import GOLD as GEMS

NARROW, WIDE, OUT = 32, 64, 8
_POOLED = 3 * NARROW
_ZERO: Any = np.float32(0)


class Weights:
    card_in: Annotated[Array, "f4", (CARD_FEATURES, NARROW)]
    gem_in: Annotated[Array, "f4", (GEM_FEATURES, NARROW)]
    gem_lacked: Annotated[Array, "f4", (NARROW, NARROW)]
    gem_charged: Annotated[Array, "f4", (NARROW, NARROW)]
    gem_given: Annotated[Array, "f4", (NARROW, NARROW)]
    card_again: Annotated[Array, "f4", (NARROW, NARROW)]
    card_costs: Annotated[Array, "f4", (NARROW, NARROW)]
    card_gives: Annotated[Array, "f4", (NARROW, NARROW)]
    seat_in: Annotated[Array, "f4", (SEAT_FEATURES, WIDE)]
    seat_pooled: Annotated[Array, "f4", (_POOLED, WIDE)]
    outlook_own: Annotated[Array, "f4", (WIDE, WIDE)]
    outlook_rivals: Annotated[Array, "f4", (WIDE, WIDE)]
    seat_out: Annotated[Array, "f4", (WIDE, OUT)]
    card_plan: Annotated[Array, "f4", (NARROW, NARROW)]
    card_outlook: Annotated[Array, "f4", (WIDE, NARROW)]
    card_out: Annotated[Array, "f4", (NARROW, OUT)]
    gem_plan: Annotated[Array, "f4", (NARROW, NARROW)]
    gem_outlook: Annotated[Array, "f4", (WIDE, NARROW)]
    gem_out: Annotated[Array, "f4", (NARROW, OUT)]


class Layers:
    """One seat's numbers on their way through the network."""

    first_cards: Annotated[Array, "f4", (CARD_SLOTS, NARROW)]
    cards: Annotated[Array, "f4", (CARD_SLOTS, NARROW)]
    gems: Annotated[Array, "f4", (GEMS, NARROW)]
    message: Annotated[Array, "f4", (GEMS, NARROW)]
    pooled: Annotated[Array, "f4", (1, _POOLED)]
    summary: Annotated[Array, "f4", (1, WIDE)]
    rivals: Annotated[Array, "f4", (1, WIDE)]
    outlook: Annotated[Array, "f4", (1, WIDE)]
    context: Annotated[Array, "f4", (1, NARROW)]
    seat_out: Annotated[Array, "f4", (1, OUT)]
    card_out: Annotated[Array, "f4", (CARD_SLOTS, OUT)]
    gem_out: Annotated[Array, "f4", (GEMS, OUT)]
    spare: Annotated[Array, "f4", (1, OUT - 1)]
    """Zeros, which fill the last cache line."""
    exact: Annotated[bool, "?"]
    """Whether to round as on every other processor, however slow that is on this one."""


WEIGHTS, LAYERS = layout_of(Weights), layout_of(Layers)

# The columns of the three outputs.
STRENGTH, TAKE_ONE, TAKE_TWO_DIFFERENT, TAKE_THREE, BOX_GOLD, RESERVE_DECK = range(6)
BUY_CARD, RESERVE_CARD = range(2)
TAKE_GEM, TAKE_PAIR, RETURN_GEM, BOX_GEM = range(4)


@routine
def evaluate(
    position: Position,
    weights: Weights,
    features: list[Features],
    layers: list[Layers],
    values: Array,
) -> None:
    """Each seat's chance to win, or a solo game's value."""
    seats = position.players
    for seat in range(seats):
        extract_features(position, seat, features[seat])
        _summarise(features[seat], weights, layers[seat])
    everyone = 1.0 if seats == 1 else 0.0
    for seat in range(seats):
        own = layers[seat]
        for unit in range(WIDE):
            own.rivals[0, unit] = 0
        for other in range(seats):
            share = np.float32((other != seat) / max(1, seats - 1))
            theirs = layers[other]
            for unit in range(WIDE):
                own.rivals[0, unit] += share * theirs.summary[0, unit]
        put_product(own.outlook, own.summary, weights.outlook_own, own.exact)
        add_product(own.outlook, own.rivals, weights.outlook_rivals, own.exact)
        _relu(own.outlook)
        put_product(own.seat_out, own.outlook, weights.seat_out, own.exact)
        values[seat] = exp(own.seat_out[0, STRENGTH])
        everyone += values[seat]
    for seat in range(seats):
        values[seat] /= everyone


@kernel
def _summarise(features: Features, weights: Weights, own: Layers) -> None:
    put_product(own.first_cards, features.cards, weights.card_in, own.exact)
    _relu(own.first_cards)

    put_product(own.gems, features.gems, weights.gem_in, own.exact)
    put_product(own.message, features.lacks, own.first_cards, own.exact)
    add_product(own.gems, own.message, weights.gem_lacked, own.exact)
    put_product(own.message, features.costs, own.first_cards, own.exact)
    add_product(own.gems, own.message, weights.gem_charged, own.exact)
    put_product(own.message, features.gives, own.first_cards, own.exact)
    add_product(own.gems, own.message, weights.gem_given, own.exact)
    _relu(own.gems)

    put_product(own.cards, own.first_cards, weights.card_again, own.exact)
    put_product(own.message, own.gems, weights.card_costs, own.exact)
    add_transposed_product(own.cards, features.costs, own.message, own.exact)
    put_product(own.message, own.gems, weights.card_gives, own.exact)
    add_transposed_product(own.cards, features.gives, own.message, own.exact)
    _relu(own.cards)

    _pool(own)
    put_product(own.summary, features.seat, weights.seat_in, own.exact)
    add_product(own.summary, own.pooled, weights.seat_pooled, own.exact)
    _relu(own.summary)


@kernel
def _pool(own: Layers) -> None:
    """The sum of the cards, the most of any card, and the sum of the gems."""
    pooled = own.pooled
    for unit in range(_POOLED):
        pooled[0, unit] = 0
    for slot in range(CARD_SLOTS):
        for unit in range(NARROW):
            pooled[0, unit] += own.cards[slot, unit]
            pooled[0, NARROW + unit] = _larger(pooled[0, NARROW + unit], own.cards[slot, unit])
    for gem in range(GEMS):
        for unit in range(NARROW):
            pooled[0, 2 * NARROW + unit] += own.gems[gem, unit]


@routine
def fill_priors(weights: Weights, mover: Layers, choices: Array, priors: Array) -> None:
    """Unnormalised priors for these actions, in the position that was evaluated last."""
    put_product(mover.first_cards, mover.cards, weights.card_plan, mover.exact)
    put_product(mover.context, mover.outlook, weights.card_outlook, mover.exact)
    _add_and_relu(mover.first_cards, mover.context)
    put_product(mover.card_out, mover.first_cards, weights.card_out, mover.exact)
    put_product(mover.message, mover.gems, weights.gem_plan, mover.exact)
    put_product(mover.context, mover.outlook, weights.gem_outlook, mover.exact)
    _add_and_relu(mover.message, mover.context)
    put_product(mover.gem_out, mover.message, weights.gem_out, mover.exact)
    outputs = mover.seat_out  # Unchecked indices run on into the fields after it.
    for index in range(len(choices)):
        logit = 0.0
        for term in range(TERMS.shape[1]):
            logit += outputs[0, TERMS[choices[index], term]]
        priors[index] = exp(logit)


@kernel
def _relu(rows: Array) -> None:
    for unit in range(rows.size):  # Unchecked indices run on through all the rows.
        rows[0, unit] = _larger(rows[0, unit], _ZERO)


@kernel
def _larger(this: float, that: float) -> float:
    return this if this > that else that  # One instruction; `max` also looks out for NaN.


@kernel
def _add_and_relu(rows: Array, added: Array) -> None:
    for row in range(rows.shape[0]):
        for unit in range(NARROW):
            rows[row, unit] = _larger(rows[row, unit] + added[0, unit], _ZERO)


def _terms() -> Array:
    """For each action, the outputs whose sum is its logit, counted through the last four fields."""

    def card(slot: int, column: int) -> int:
        return (1 + slot) * OUT + column

    def gem(colour: int, column: int) -> int:
        return (1 + CARD_SLOTS + colour) * OUT + column

    terms: dict[int, list[int]] = {actions.BOX + GEMS: [BOX_GOLD]}
    for action, tokens in enumerate(actions.TAKES[: actions.TAKE_TWO]):
        gems = [gem(colour, TAKE_GEM) for colour, taken in enumerate(tokens) if taken]
        terms[action] = [TAKE_ONE + len(gems) - 1, *gems]
    for colour in range(GEMS):
        terms[actions.TAKE_TWO + colour] = [gem(colour, TAKE_PAIR)]
        terms[actions.RETURN + colour] = [gem(colour, RETURN_GEM)]
        terms[actions.BOX + colour] = [gem(colour, BOX_GEM)]
    terms |= {actions.RESERVE + slot: [card(slot, RESERVE_CARD)] for slot in range(TABLE_SLOTS)}
    terms |= {actions.RESERVE_BLIND + deck: [RESERVE_DECK + deck] for deck in range(DECKS)}
    terms |= {actions.BUY + slot: [card(slot, BUY_CARD)] for slot in range(CARD_SLOTS)}
    zeros = [gem(GEMS, 0)] * 4  # In `spare`.
    return np.array([(terms.get(a, []) + zeros)[:4] for a in range(actions.ACTIONS)], np.uint8)


TERMS = _terms()

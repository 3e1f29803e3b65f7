"""The network: a value for each seat and a prior for each action. `train/model.py` mirrors it.

Every seat is read by the same layers. In a block, cards inform the gems that they need and give,
the gems inform the cards in return, and both are pooled into a summary; the seats' summaries then
meet. A deep network has a second block, which also sees each card and gem as the rivals do.
"""

from typing import Any

import numpy as np

from splendor.engine.compile.arithmetic import exp
from splendor.engine.compile.jit import Array, kernel, routine
from splendor.engine.compile.simd import add_product, add_transposed_product, put_product
from splendor.engine.game import actions
from splendor.engine.game.pieces import DECKS
from splendor.engine.game.position import CARD_SLOTS, TABLE_SLOTS, Position
from splendor.engine.network.features import Features, extract_features
from splendor.engine.network.layers import NARROW, OUT, POOLED, WIDE, Layers, Weights
from splendor.engine.network.plans import extract_plans
from splendor.rules.pieces import GOLD as GEMS

_ZERO: Any = np.float32(0)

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
        if weights.deep:
            extract_plans(position, seat, features[seat])
        _first_block(features[seat], weights, layers[seat])
    for seat in range(seats):
        own = layers[seat]
        for later in range(1, seats):
            rival = layers[(seat + later) % seats]
            _average(own.rivals, rival.summary, WIDE, later)
            _average(own.rival_gems, rival.gems, GEMS * NARROW, later)
            _average(own.rival_cards, rival.cards, TABLE_SLOTS * NARROW, later)
        put_product(own.outlook, own.summary, weights.outlook_own, own.exact)
        if seats > 1:
            add_product(own.outlook, own.rivals, weights.outlook_rivals, own.exact)
        _relu(own.outlook)
        put_product(own.seat_out, own.outlook, weights.seat_out, own.exact)
        if weights.deep:
            _second_block(features[seat], weights, own, seats > 1)
    everyone = 1.0 if seats == 1 else 0.0
    for seat in range(seats):
        own = layers[seat]
        if weights.deep:
            for later in range(1, seats):
                _average(own.rivals, layers[(seat + later) % seats].summary2, WIDE, later)
            put_product(own.outlook2, own.summary2, weights.outlook2_own, own.exact)
            if seats > 1:
                add_product(own.outlook2, own.rivals, weights.outlook2_rivals, own.exact)
            _relu(own.outlook2)
            add_product(own.seat_out, own.outlook2, weights.seat2_out, own.exact)
        values[seat] = exp(own.seat_out[0, STRENGTH])
        everyone += values[seat]
    for seat in range(seats):
        values[seat] /= everyone


@kernel
def _first_block(features: Features, weights: Weights, own: Layers) -> None:
    put_product(own.first_cards, features.cards, weights.card_in, own.exact)
    if weights.deep:
        add_product(own.first_cards, features.plans, weights.plans_in, own.exact)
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

    _pool(own.pooled, own.cards, own.gems)
    put_product(own.summary, features.seat, weights.seat_in, own.exact)
    add_product(own.summary, own.pooled, weights.seat_pooled, own.exact)
    if weights.deep:
        add_product(own.summary, features.reach, weights.reach_in, own.exact)
    _relu(own.summary)


@kernel
def _second_block(features: Features, weights: Weights, own: Layers, has_rivals: bool) -> None:
    put_product(own.gems2, own.gems, weights.gem2_own, own.exact)
    put_product(own.cards2, own.cards, weights.card2_own, own.exact)
    if has_rivals:
        add_product(own.gems2, own.rival_gems, weights.gem2_rivals, own.exact)
        add_product(own.cards2, own.rival_cards, weights.card2_rivals, own.exact)

    put_product(own.message, features.lacks, own.cards, own.exact)
    add_product(own.gems2, own.message, weights.gem2_lacked, own.exact)
    put_product(own.message, features.gives, own.cards, own.exact)
    add_product(own.gems2, own.message, weights.gem2_given, own.exact)
    put_product(own.context, own.outlook, weights.gem2_outlook, own.exact)
    _add_and_relu(own.gems2, own.context)

    put_product(own.message, own.gems2, weights.card2_lacks, own.exact)
    add_transposed_product(own.cards2, features.lacks, own.message, own.exact)
    put_product(own.message, own.gems2, weights.card2_gives, own.exact)
    add_transposed_product(own.cards2, features.gives, own.message, own.exact)
    put_product(own.context, own.outlook, weights.card2_outlook, own.exact)
    _add_and_relu(own.cards2, own.context)

    _pool(own.pooled, own.cards2, own.gems2)
    put_product(own.summary2, own.outlook, weights.seat2_outlook, own.exact)
    add_product(own.summary2, own.pooled, weights.seat2_pooled, own.exact)
    _relu(own.summary2)


@kernel
def _average(mean: Array, rows: Array, size: int, count: int) -> None:
    """Make the running mean take in its `count`-th member."""
    share, rest = np.float32(1 / count), np.float32(1 - 1 / count)
    for unit in range(size):  # Unchecked indices run on through all the rows.
        mean[0, unit] = rest * mean[0, unit] + share * rows[0, unit]


@kernel
def _pool(pooled: Array, cards: Array, gems: Array) -> None:
    """The sum of the cards, the most of any card, and the sum of the gems."""
    for unit in range(POOLED):
        pooled[0, unit] = 0
    for slot in range(CARD_SLOTS):
        for unit in range(NARROW):
            pooled[0, unit] += cards[slot, unit]
            pooled[0, NARROW + unit] = _larger(pooled[0, NARROW + unit], cards[slot, unit])
    for gem in range(GEMS):
        for unit in range(NARROW):
            pooled[0, 2 * NARROW + unit] += gems[gem, unit]


@routine
def fill_priors(weights: Weights, mover: Layers, choices: Array, priors: Array) -> None:
    """Unnormalised priors for these actions, in the position that was evaluated last."""
    put_product(mover.first_cards, mover.cards, weights.card_plan, mover.exact)
    put_product(mover.message, mover.gems, weights.gem_plan, mover.exact)
    if weights.deep:
        add_product(mover.first_cards, mover.cards2, weights.card2_plan, mover.exact)
        add_product(mover.message, mover.gems2, weights.gem2_plan, mover.exact)
    put_product(mover.context, mover.outlook, weights.card_outlook, mover.exact)
    _add_and_relu(mover.first_cards, mover.context)
    put_product(mover.card_out, mover.first_cards, weights.card_out, mover.exact)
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

"""Runs the network, which gives each seat a value and each action a prior.

Every seat passes through the same layers. In a block, each card's numbers feed the gems that it
needs and gives, the gems feed back into the cards, and both are pooled into a summary of the seat.
Each summary is then combined with the mean of the other seats' into an `outlook`. A deep network
has a second block, which also sees each card and gem as the other seats do.

`train/model.py` is the same network in PyTorch, and must change with this file.
"""

import numpy as np

from splendor.engine.compile.jit import Array, exp, kernel, routine
from splendor.engine.compile.products import put_relu, put_sum
from splendor.engine.compile.simd import LANES, filled, larger, put_vector, vector_at
from splendor.engine.game import actions
from splendor.engine.game.pieces import DECKS
from splendor.engine.game.position import CARD_SLOTS, TABLE_SLOTS, Position
from splendor.engine.network.features import Features, extract_features
from splendor.engine.network.layers import NARROW, OUT, WIDE, Layers, Weights
from splendor.engine.network.plans import extract_plans
from splendor.rules.pieces import GOLD as GEMS

# These name the columns of the outputs for a seat, a card and a gem.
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
    """Fills `values` with each seat's chance to win, or with a solo game's value."""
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
        terms = (own.summary, weights.outlook_own), (own.rivals, weights.outlook_rivals)
        put_relu(own.outlook, terms, own.exact)
        if weights.deep:
            _second_block(features[seat], weights, own)
    everyone = 1.0 if seats == 1 else 0.0
    for seat in range(seats):
        own = layers[seat]
        if weights.deep:
            for later in range(1, seats):
                _average(own.rivals, layers[(seat + later) % seats].summary2, WIDE, later)
            terms = (own.summary2, weights.outlook2_own), (own.rivals, weights.outlook2_rivals)
            put_relu(own.outlook2, terms, own.exact)
        outlooks = (own.outlook, weights.seat_out), (own.outlook2, weights.seat2_out)
        put_sum(own.seat_out, outlooks, own.exact)
        values[seat] = exp(own.seat_out[0, STRENGTH])
        everyone += values[seat]
    for seat in range(seats):
        values[seat] /= everyone


@kernel
def _first_block(features: Features, weights: Weights, own: Layers) -> None:
    inputs = (features.cards, weights.card_in), (features.plans, weights.plans_in)
    put_relu(own.first_cards, inputs, own.exact)

    put_sum(own.by_lack, ((features.lacks, own.first_cards),), own.exact)
    put_sum(own.by_cost, ((features.costs, own.first_cards),), own.exact)
    put_sum(own.by_bonus, ((features.gives, own.first_cards),), own.exact)
    to_gems = (
        (features.gems, weights.gem_in),
        (own.by_lack, weights.gem_lacked),
        (own.by_cost, weights.gem_charged),
        (own.by_bonus, weights.gem_given),
    )
    put_relu(own.gems, to_gems, own.exact)

    put_sum(own.by_cost, ((own.gems, weights.card_costs),), own.exact)
    put_sum(own.by_bonus, ((own.gems, weights.card_gives),), own.exact)
    to_cards = (
        (own.first_cards, weights.card_again),
        (features.costs, own.by_cost),
        (features.gives, own.by_bonus),
    )
    put_relu(own.cards, to_cards, own.exact)

    _pool(own.pooled, own.cards, own.gems)
    to_summary = (
        (features.seat, weights.seat_in),
        (own.pooled, weights.seat_pooled),
        (features.reach, weights.reach_in),
    )
    put_relu(own.summary, to_summary, own.exact)


@kernel
def _second_block(features: Features, weights: Weights, own: Layers) -> None:
    put_sum(own.by_lack, ((features.lacks, own.cards),), own.exact)
    put_sum(own.by_bonus, ((features.gives, own.cards),), own.exact)
    put_sum(own.context, ((own.outlook, weights.gem2_outlook),), own.exact)
    to_gems = (
        (own.gems, weights.gem2_own),
        (own.rival_gems, weights.gem2_rivals),
        (own.by_lack, weights.gem2_lacked),
        (own.by_bonus, weights.gem2_given),
        own.context,
    )
    put_relu(own.gems2, to_gems, own.exact)

    put_sum(own.by_lack, ((own.gems2, weights.card2_lacks),), own.exact)
    put_sum(own.by_bonus, ((own.gems2, weights.card2_gives),), own.exact)
    put_sum(own.context, ((own.outlook, weights.card2_outlook),), own.exact)
    to_cards = (
        (own.cards, weights.card2_own),
        (own.rival_cards, weights.card2_rivals),
        (features.lacks, own.by_lack),
        (features.gives, own.by_bonus),
        own.context,
    )
    put_relu(own.cards2, to_cards, own.exact)

    _pool(own.pooled, own.cards2, own.gems2)
    to_summary = (own.outlook, weights.seat2_outlook), (own.pooled, weights.seat2_pooled)
    put_relu(own.summary2, to_summary, own.exact)


@kernel
def _average(mean: Array, rows: Array, size: int, count: int) -> None:
    """Adds the `count`-th member to a running mean."""
    share, rest = 1 / count, 1 - 1 / count
    for unit in range(0, size, LANES):  # Indices are unchecked, so this runs through every row.
        put_vector(
            mean, 0, unit, rest * vector_at(mean, 0, unit) + share * vector_at(rows, 0, unit)
        )


@kernel
def _pool(pooled: Array, cards: Array, gems: Array) -> None:
    """Writes the sum of the cards, their maximum, and the sum of the gems, side by side."""
    for unit in range(0, NARROW, LANES):
        all_cards = most = all_gems = filled(0)
        for slot in range(CARD_SLOTS):
            card = vector_at(cards, slot, unit)
            all_cards, most = all_cards + card, larger(most, card)
        for gem in range(GEMS):
            all_gems = all_gems + vector_at(gems, gem, unit)
        put_vector(pooled, 0, unit, all_cards)
        put_vector(pooled, 0, NARROW + unit, most)
        put_vector(pooled, 0, 2 * NARROW + unit, all_gems)


@routine
def fill_priors(weights: Weights, mover: Layers, choices: Array, priors: Array) -> None:
    """Writes unnormalised priors for these actions, in the position that was evaluated last."""
    put_sum(mover.context, ((mover.outlook, weights.card_outlook),), mover.exact)
    to_cards = (mover.cards, weights.card_plan), (mover.cards2, weights.card2_plan), mover.context
    put_relu(mover.first_cards, to_cards, mover.exact)
    put_sum(mover.card_out, ((mover.first_cards, weights.card_out),), mover.exact)
    put_sum(mover.context, ((mover.outlook, weights.gem_outlook),), mover.exact)
    to_gems = (mover.gems, weights.gem_plan), (mover.gems2, weights.gem2_plan), mover.context
    put_relu(mover.by_lack, to_gems, mover.exact)
    put_sum(mover.gem_out, ((mover.by_lack, weights.gem_out),), mover.exact)
    outputs = mover.seat_out  # Indices are unchecked, so this also reaches the next three fields.
    for index in range(len(choices)):
        logit = 0.0
        for term in range(TERMS.shape[1]):
            logit += outputs[0, TERMS[choices[index], term]]
        priors[index] = exp(logit)


def _terms() -> Array:
    """Returns, for each action, the indices of the outputs that add up to its logit."""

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
    zeros = [gem(GEMS, 0)] * 4  # This index points at a zero in `Layers.spare`.
    return np.array([(terms.get(a, []) + zeros)[:4] for a in range(actions.ACTIONS)], np.uint8)


TERMS = _terms()

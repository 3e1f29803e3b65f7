"""Computes inputs that say what the cards still in the decks would mean to a seat.

They depend on which cards are left, and never on their order. Each card has one lane of a vector.
"""

import numpy as np

from splendor.engine.compile.jit import kernel, routine
from splendor.engine.compile.simd import (
    LANES,
    Vector,
    filled,
    larger,
    load,
    put_vector,
    summed,
    vector_at,
)
from splendor.engine.game.counts import count, gold_in
from splendor.engine.game.pieces import DECK_START, DECKS
from splendor.engine.game.position import Position
from splendor.engine.network.features import DECK_FEATURES, DECK_LANES, Features
from splendor.rules.pieces import CARDS
from splendor.rules.pieces import GOLD as GEMS
from splendor.rules.variant import FACE_UP

_ROW = len(CARDS) + DECK_LANES
_FACTS = np.zeros((2 * GEMS + 1, _ROW), np.float32)
_FACTS[:, : len(CARDS)] = np.transpose(
    [[*card.cost[:GEMS], *np.eye(GEMS)[card.bonus], card.points] for card in CARDS.values()]
)
_FLAT_FACTS = _FACTS.ravel()
_COST, _BONUS, _POINTS = 0, GEMS * _ROW, 2 * GEMS * _ROW
_DECK_END = np.array([*DECK_START[1:], len(CARDS)])


@routine
def extract_draws(position: Position, seat: int, features: Features) -> None:
    """Fills `draws` for the seat, `gem_draws` for each gem, and `refills` for each slot."""
    means = position.tokens[seat] + position.bonuses[seat]
    gold, to_go = gold_in(position.tokens[seat]), position.points_goal - position.points[seat]
    for row in range(2 * GEMS):
        put_vector(features.by_gem, row, 0, filled(0))
    for deck in range(DECKS):
        _fill_odds(position, deck, features)
        at_once = winning = nearness = rate = filled(0)
        for first in range(DECK_START[deck], _DECK_END[deck], LANES):
            short = deepest = filled(0)
            for gem in range(GEMS):
                missing = larger(_fact(_COST, gem, first) - count(means, gem), 0)
                short, deepest = short + missing, larger(deepest, missing)
            odds = vector_at(features.odds, 0, first - DECK_START[deck])
            points, affordable = _fact(_POINTS, 0, first), odds * (gold >= short)
            near = odds / (1 + larger(larger((short - gold) * (1 / 3), deepest - gold), 0))
            near_points = near * points
            at_once, winning = at_once + affordable, winning + affordable * (points >= to_go)
            nearness, rate = nearness + near, rate + near_points
            for gem in range(GEMS):
                _add(features, gem, near * _fact(_BONUS, gem, first))
                _add(features, GEMS + gem, near_points * _fact(_COST, gem, first))
        _describe(features, deck, summed(at_once), summed(winning), summed(nearness), summed(rate))
        features.draws[0, deck * DECK_FEATURES + 4] = position.left[deck] / 20
    for gem in range(GEMS):
        features.gem_draws[gem, 0] = 4 * summed(vector_at(features.by_gem, gem, 0)) - 1
        features.gem_draws[gem, 1] = summed(vector_at(features.by_gem, GEMS + gem, 0)) / 2 - 1


@kernel
def _fill_odds(position: Position, deck: int, features: Features) -> None:
    """Writes each card's chance of being the next from this deck."""
    for first in range(0, DECK_LANES, LANES):
        put_vector(features.odds, 0, first, filled(0))
    start, left = DECK_START[deck], position.left[deck]
    for depth in range(left):
        features.odds[0, position.decks[start + depth] - 1 - start] = 1 / left


@kernel
def _describe(
    features: Features, deck: int, at_once: float, winning: float, nearness: float, rate: float
) -> None:
    first = deck * DECK_FEATURES
    features.draws[0, first], features.draws[0, first + 1] = 3 * at_once, 5 * winning
    features.draws[0, first + 2], features.draws[0, first + 3] = 2 * nearness, rate
    for slot in range(deck * FACE_UP, (deck + 1) * FACE_UP):
        features.refills[slot, 0], features.refills[slot, 1] = 3 * at_once, rate


@kernel
def _fact(kind: int, gem: int, first_card: int) -> Vector:
    return load(_FLAT_FACTS, kind + gem * _ROW + first_card)


@kernel
def _add(features: Features, row: int, values: Vector) -> None:
    put_vector(features.by_gem, row, 0, vector_at(features.by_gem, row, 0) + values)

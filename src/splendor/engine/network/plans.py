"""What one or two purchases could bring a seat, and how soon: the network cannot try every pair."""

from typing import Any

import numpy as np

from splendor.engine.compile.jit import kernel, routine
from splendor.engine.game.counts import Counts, count, gold_in, lacking, largest, one, total
from splendor.engine.game.pieces import BONUS, COST, NEEDS, NOBLE_POINTS, NOTHING, POINTS
from splendor.engine.game.position import CARD_SLOTS, Position, card_in
from splendor.engine.network.features import HORIZON, Features

# The columns of `plans`. A pair is two cards bought in order, the second for points.
WINS_ALONE, WINS_FIRST, WINS_SECOND, RATE_FIRST, RATE_SECOND, SOON_SECOND, NEXT, SOON = range(8)
_SOON: Any = 2 / np.arange(1, 33, dtype=np.float32)
"""By the number of turns."""


@routine
def extract_plans(position: Position, seat: int, features: Features) -> None:
    """Fills `plans` for each card, and `reach`: the most points within each number of turns."""
    tokens, bonuses = position.tokens[seat], position.bonuses[seat]
    to_go = position.points_goal - position.points[seat]
    plans, reach = features.plans, features.reach
    for place in range(plans.size + reach.size):  # Unchecked indices run on through both.
        plans[0, place] = 0
    for first in range(CARD_SLOTS):
        card = card_in(position, seat, first)
        if card == NOTHING:
            continue
        price, after = lacking(COST[card], bonuses), bonuses + one(BONUS[card])
        is_visited, noble_gems = False, 0
        for slot in range(position.players + 1):
            lack = lacking(NEEDS[position.nobles[slot]], after)
            is_visited |= lack == 0
            noble_gems |= lack * (total(lack) == 1)
        gain, alone = POINTS[card] + NOBLE_POINTS * is_visited, 1 + _takes(price, tokens)
        plans[first, SOON], plans[first, WINS_ALONE] = _SOON[alone], _SOON[alone] * (gain >= to_go)
        _raise(reach, 0, min(alone, HORIZON) - 1, gain)
        for second in range(CARD_SLOTS):
            other = card_in(position, seat, second)
            more = POINTS[other] + NOBLE_POINTS * count(noble_gems, BONUS[other])
            if other == NOTHING or second == first or not more:
                continue
            turns = 2 + _takes(price + lacking(COST[other], after), tokens)
            rate, wins = (gain + more) * _SOON[turns] / 2, _SOON[turns] * (gain + more >= to_go)
            _raise(plans, first, WINS_FIRST, wins)
            _raise(plans, second, WINS_SECOND, wins)
            _raise(plans, first, RATE_FIRST, rate)
            _raise(plans, second, RATE_SECOND, rate)
            _raise(plans, second, SOON_SECOND, _SOON[turns])
            _raise(plans, first, NEXT, more * _SOON[turns - alone] / 4)
            _raise(reach, 0, min(turns, HORIZON) - 1, gain + more)
    most = 0.0
    for turn in range(HORIZON):
        most = max(most, reach[0, turn])
        reach[0, turn], reach[0, HORIZON + turn] = most / 4, most >= to_go


@kernel
def _takes(price: Counts, tokens: Counts) -> int:
    """The turns of taking that a price needs, at one of a colour and three in all."""
    missing, gold = lacking(price, tokens), gold_in(tokens)
    return max(0, (total(missing) - gold + 2) // 3, largest(missing) - gold)


@kernel
def _raise(rows: Any, row: int, column: int, value: float) -> None:
    this, that = rows[row, column], np.float32(value)
    rows[row, column] = this if this > that else that

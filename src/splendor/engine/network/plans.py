"""Computes inputs that say what one or two purchases could bring a seat, and how soon.

The network could not work this out for every pair of cards. A pair is two cards bought in order,
the second for its points. Each possible second card has one lane of a vector.
The base game's cards fit in one vector, and with the Orient's they need two.
"""

from splendor.engine.compile.jit import Array, kernel, routine
from splendor.engine.compile.simd import (
    LANES,
    Vector,
    filled,
    highest,
    lanes,
    larger,
    put_vector,
    vector_at,
)
from splendor.engine.game.counts import Counts, count, lacking, largest, one, total
from splendor.engine.game.pieces import BONUS, NEEDS, NOBLE_POINTS, NOTHING, POINTS
from splendor.engine.game.position import Position, card_slots
from splendor.engine.game.standing import cards_of, cost_of, goal_of, gold_of, open_card
from splendor.engine.network.features import HORIZON, PLAN_FEATURES, Features
from splendor.rules.pieces import GOLD as GEMS

# The columns of `plans`.
WINS_ALONE, WINS_FIRST, WINS_SECOND, RATE_FIRST, RATE_SECOND, SOON_SECOND, NEXT, SOON = range(8)


@routine
def extract_plans(position: Position, seat: int, features: Features) -> None:
    """Fills `plans` for each card, and `reach` with the most points within each number of turns."""
    tokens, bonuses = position.tokens[seat], position.bonuses[seat]
    to_go, gold = goal_of(position, seat) - position.points[seat], gold_of(position, seat)
    plans, reach = features.plans, features.reach
    _prepare(position, seat, features)
    by_one_card = filled(0)  # This vector has a lane for each turn.
    for first in range(card_slots(position)):
        card = open_card(position, seat, first)
        if card == NOTHING:
            continue
        price = lacking(cost_of(position, seat, card), bonuses)
        is_visited, noble_gems = _nobles(position, cards_of(position, seat) + one(BONUS[card]))
        gain, alone = POINTS[card] + NOBLE_POINTS * is_visited, 1 + _takes(price, tokens, gold)
        plans[first, SOON] = 2 / (alone + 1)
        plans[first, WINS_ALONE] = plans[first, SOON] * (gain >= to_go)
        by_one_card = larger(by_one_card, gain * (lanes() >= min(alone, HORIZON) - 1))
        wins_first = rate_first = next_worth = filled(0)
        for lane in range(0, card_slots(position), LANES):
            more = vector_at(features.points, 0, lane)
            for gem in range(GEMS):
                gives = vector_at(features.bonuses, gem, lane)
                more = more + NOBLE_POINTS * count(noble_gems, gem) * gives
            is_pair = (more >= 1) * (lanes() != first - lane)
            turns = 2 + _takes_for_both(price, BONUS[card], tokens, gold, features, lane)
            points, soon = is_pair * (gain + more), is_pair * _soon(turns)
            rate, wins = points * soon * 0.5, soon * (points >= to_go)

            wins_first, rate_first = larger(wins_first, wins), larger(rate_first, rate)
            next_worth = larger(next_worth, is_pair * more * _soon(turns - alone))
            _raise(features.as_second, WINS_SECOND, lane, wins)
            _raise(features.as_second, RATE_SECOND, lane, rate)
            _raise(features.as_second, SOON_SECOND, lane, soon)
            for turn in range(1, HORIZON - 1):
                _raise(features.within, turn, 0, points * (turn + 1 >= turns))
            _raise(features.within, HORIZON - 1, 0, points)
        plans[first, WINS_FIRST], plans[first, RATE_FIRST] = (
            highest(wins_first),
            highest(rate_first),
        )
        plans[first, NEXT] = highest(next_worth) / 4
    for second in range(card_slots(position)):
        for column in (WINS_SECOND, RATE_SECOND, SOON_SECOND):
            plans[second, column] = features.as_second[column, second]
    for turn in range(HORIZON):
        most = highest(larger(vector_at(features.within, turn, 0), by_one_card * (turn >= lanes())))
        reach[0, turn], reach[0, HORIZON + turn] = most / 4, most >= to_go


@kernel
def _prepare(position: Position, seat: int, features: Features) -> None:
    for slot in range(card_slots(position)):
        card = open_card(position, seat, slot)
        price = lacking(cost_of(position, seat, card), position.bonuses[seat])
        features.points[0, slot] = POINTS[card] * (card != NOTHING)
        for gem in range(GEMS):
            features.prices[gem, slot] = count(price, gem)
            features.bonuses[gem, slot] = (gem == BONUS[card]) & (card != NOTHING)
        for column in range(PLAN_FEATURES):
            features.plans[slot, column] = 0
    for column in (WINS_SECOND, RATE_SECOND, SOON_SECOND):
        for lane in range(0, card_slots(position), LANES):
            put_vector(features.as_second, column, lane, filled(0))
    for turn in range(HORIZON):
        put_vector(features.within, turn, 0, filled(0))


@kernel
def _nobles(position: Position, bonuses: Counts) -> tuple[bool, Counts]:
    """Returns whether these bonuses earn a noble, and the colours in which one more bonus would."""
    is_visited, noble_gems = False, 0
    for slot in range(position.players + 1):
        lack = lacking(NEEDS[position.nobles[slot]], bonuses)
        is_visited |= lack == 0
        noble_gems |= lack * (total(lack) == 1)
    return is_visited, noble_gems


@kernel
def _takes(price: Counts, tokens: Counts, gold: int) -> int:
    """Returns the turns of taking gems that a price needs, at three different gems a turn."""
    missing = lacking(price, tokens)
    return max(0, (total(missing) - gold + 2) // 3, largest(missing) - gold)


@kernel
def _takes_for_both(
    price: Counts, bonus: int, tokens: Counts, gold: int, features: Features, lane: int
) -> Vector:
    """Returns, for each possible second card, the turns of taking gems needed to buy both cards.

    The first card costs `price`, and its `bonus` makes the second cheaper.
    """
    short, deepest = filled(0), filled(0)
    for gem in range(GEMS):
        second_price = larger(vector_at(features.prices, gem, lane) - (gem == bonus), 0)
        missing = larger(second_price + (count(price, gem) - count(tokens, gem)), 0)
        short, deepest = short + missing, larger(deepest, missing)
    return larger(larger((short + (2 - gold)) // 3, deepest - gold), 0)


@kernel
def _soon(turns: Vector) -> Vector:
    return 2 / (turns + 1)


@kernel
def _raise(rows: Array, row: int, lane: int, values: Vector) -> None:
    put_vector(rows, row, lane, larger(vector_at(rows, row, lane), values))

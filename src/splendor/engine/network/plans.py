"""Computes inputs that say what one or two purchases could bring a seat, and how soon.

The network could not work this out for every pair of cards. A pair is two cards bought in order,
the second for its points. Each possible first card has one lane of a vector.
"""

from splendor.engine.compile.jit import Array, kernel, lowest_bit, routine
from splendor.engine.compile.simd import (
    Vector,
    bytes_at,
    filled,
    highest,
    lanes,
    larger,
    put_columns,
    put_vector,
    smaller,
    vector_at,
    where,
)
from splendor.engine.game.counts import Counts, count, lacking, one, total
from splendor.engine.game.pieces import NEEDS, NOBLE_POINTS
from splendor.engine.game.position import Position, card_slots
from splendor.engine.game.standing import cards_of, goal_of, gold_of, open_card
from splendor.engine.network.card_lanes import (
    BONUS_BYTE,
    POINTS_BYTE,
    THERE_BYTE,
    ByGem,
    costs_at,
    filled_gems,
    first_slot,
    lacking_in,
    largest_in,
    minus,
    one_hot,
    put_gems,
    summary_of,
    takes_for,
    total_in,
    vectors_needed,
)
from splendor.engine.network.features import HORIZON, Features
from splendor.rules.pieces import GOLD as GEMS

# The columns of `plans`.
WINS_ALONE, WINS_FIRST, WINS_SECOND, RATE_FIRST, RATE_SECOND, SOON_SECOND, NEXT, SOON = range(8)
_CARDS, _NOBLES = 0, 1
"""These rows of `summaries` hold the cards, and what buying each one does for the nobles."""
_VISITED_BYTE = GEMS


@routine
def extract_plans(position: Position, seat: int, features: Features) -> None:
    """Fills `plans` for each card, and `reach` with the most points within each number of turns."""
    seconds, columns = _prepare(position, seat, features), features.plan_columns
    for vector in range(vectors_needed(position)):
        _plan(position, seat, features, first_slot(position, vector), seconds)
    for vector in range(vectors_needed(position)):
        slot = first_slot(position, vector)
        put_columns(features.plans, slot, 0, _four(columns, 0, slot) + _four(columns, 4, slot))
    to_go = goal_of(position, seat) - position.points[seat]
    for turn in range(HORIZON):
        most = highest(vector_at(features.within, turn, 0))
        features.reach[0, turn], features.reach[0, HORIZON + turn] = most / 4, most >= to_go


@kernel
def _prepare(position: Position, seat: int, features: Features) -> int:
    """Fills the scratch space, and returns a bit for each slot that may be second in a pair."""
    summaries, seconds = features.summaries, 0
    for slot in range(card_slots(position)):
        summaries[_CARDS, slot] = summary_of(position, seat, open_card(position, seat, slot))
        summaries[_NOBLES, slot] = 0
        seconds |= (count(summaries[_CARDS, slot], POINTS_BYTE) > 0) << slot
    for place in range(position.players + 1):
        lack = lacking(NEEDS[position.nobles[place]], cards_of(position, seat))
        if total(lack) <= 2:
            seconds |= _note_noble(position, lack, summaries)
    for vector in range(vectors_needed(position)):
        slot = first_slot(position, vector)
        price = lacking_in(costs_at(summaries, _CARDS, slot), position.bonuses[seat])
        put_gems(features.prices, slot, price)
        for column in (WINS_SECOND, RATE_SECOND, SOON_SECOND):
            put_vector(features.plan_columns, column, slot, filled(0))
    for turn in range(HORIZON):
        put_vector(features.within, turn, 0, filled(0))
    return seconds


@kernel
def _note_noble(position: Position, lack: Counts, summaries: Array) -> int:
    """Notes if each card would earn a noble, or else the one bonus that would after it.

    It returns a bit for each slot whose card brings the noble closer.
    """
    helpful = 0
    for slot in range(card_slots(position)):
        summary = summaries[_CARDS, slot]
        rest = lacking(lack, one(count(summary, BONUS_BYTE)))
        found = rest * (total(rest) == 1) | one(_VISITED_BYTE) * (rest == 0)
        summaries[_NOBLES, slot] |= found * (summary != 0)
        helpful |= ((rest != lack) & (summary != 0)) << slot
    return helpful


@kernel
def _plan(position: Position, seat: int, features: Features, slot: int, seconds: int) -> None:
    """Pairs each first card of the vector that starts at this slot with each second card."""
    summaries, columns, tokens = features.summaries, features.plan_columns, position.tokens[seat]
    to_go, gold = goal_of(position, seat) - position.points[seat], gold_of(position, seat)
    there = bytes_at(summaries, _CARDS, slot, THERE_BYTE)
    bonus = bytes_at(summaries, _CARDS, slot, BONUS_BYTE)
    is_visited = bytes_at(summaries, _NOBLES, slot, _VISITED_BYTE)
    gain = bytes_at(summaries, _CARDS, slot, POINTS_BYTE) + NOBLE_POINTS * is_visited
    price = lacking_in(costs_at(summaries, _CARDS, slot), position.bonuses[seat])
    missing = lacking_in(price, tokens)
    alone = 1 + takes_for(total_in(missing), largest_in(missing), gold)
    _reach(features, gain, alone)
    # The first card takes its price from the tokens, and its bonus helps with the second.
    debts = minus(minus(price, filled_gems(tokens)), one_hot(bonus))
    wins_first = rate_first = next_worth = filled(0)
    while seconds:
        second = lowest_bit(seconds)
        seconds &= seconds - 1
        more = filled(count(summaries[_CARDS, second], POINTS_BYTE))
        gem = count(summaries[_CARDS, second], BONUS_BYTE)
        more = more + NOBLE_POINTS * (gem < GEMS) * bytes_at(summaries, _NOBLES, slot, gem)
        is_pair = where(more >= 1, where(lanes() != second - slot, there))
        both = _missing_for_both(debts, missing, features.prices, second)
        turns = 2 + takes_for(total_in(both), largest_in(both), gold)
        points, soon = where(is_pair, gain + more), where(is_pair, _soon(turns))
        rate, wins = points * soon * 0.5, where(points >= to_go, soon)

        wins_first, rate_first = larger(wins_first, wins), larger(rate_first, rate)
        next_worth = larger(next_worth, where(is_pair, more * _soon(turns - alone)))
        _raise(columns, WINS_SECOND, second, wins)
        _raise(columns, RATE_SECOND, second, rate)
        _raise(columns, SOON_SECOND, second, soon)
        _reach(features, points, turns)
    put_vector(columns, SOON, slot, there * _soon(alone))
    put_vector(columns, WINS_ALONE, slot, there * _soon(alone) * (gain >= to_go))
    put_vector(columns, WINS_FIRST, slot, wins_first)
    put_vector(columns, RATE_FIRST, slot, rate_first)
    put_vector(columns, NEXT, slot, next_worth / 4)


@kernel
def _missing_for_both(debts: ByGem, missing: ByGem, prices: Array, second: int) -> ByGem:
    return (
        larger(debts[0] + prices[0, second], missing[0]),
        larger(debts[1] + prices[1, second], missing[1]),
        larger(debts[2] + prices[2, second], missing[2]),
        larger(debts[3] + prices[3, second], missing[3]),
        larger(debts[4] + prices[4, second], missing[4]),
    )


@kernel
def _reach(features: Features, points: Vector, turns: Vector) -> None:
    """Notes that these points take so many turns. The last turn stands for all later ones."""
    for turn in range(HORIZON):
        in_time = where(turn + 1 >= smaller(turns, HORIZON), points)
        put_vector(features.within, turn, 0, larger(vector_at(features.within, turn, 0), in_time))


@kernel
def _soon(turns: Vector) -> Vector:
    return 2 / (turns + 1)


@kernel
def _raise(columns: Array, column: int, slot: int, values: Vector) -> None:
    columns[column, slot] = max(columns[column, slot], highest(values))


@kernel
def _four(rows: Array, first: int, slot: int) -> tuple[Vector, ...]:
    one_and_two = vector_at(rows, first, slot), vector_at(rows, first + 1, slot)
    return (*one_and_two, vector_at(rows, first + 2, slot), vector_at(rows, first + 3, slot))

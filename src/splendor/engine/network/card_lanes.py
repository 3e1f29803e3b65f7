"""Describes a seat's cards with one lane of a vector for each, so that all are handled at once.

The base game's cards fit in one vector, and with the Orient's they need two.
"""

from splendor.engine.compile.jit import Array, kernel
from splendor.engine.compile.simd import LANES, Vector, bytes_at, filled, larger, put_vector
from splendor.engine.game.counts import Counts, count, one
from splendor.engine.game.pieces import BONUS, NOTHING, POINTS
from splendor.engine.game.position import Position, card_slots
from splendor.engine.game.standing import cost_of

ByGem = tuple[Vector, Vector, Vector, Vector, Vector]
POINTS_BYTE, BONUS_BYTE, THERE_BYTE = 5, 6, 7
"""The bytes of a card's summary are its cost in each gem, and then these."""


@kernel
def summary_of(position: Position, seat: int, card: int) -> int:
    """Returns a card's summary as one integer, which is 0 for an empty slot."""
    rest = POINTS[card] * one(POINTS_BYTE) + BONUS[card] * one(BONUS_BYTE) + one(THERE_BYTE)
    return (cost_of(position, seat, card) + rest) * (card != NOTHING)


@kernel
def vectors_needed(position: Position) -> int:
    return (card_slots(position) + LANES - 1) // LANES


@kernel
def first_slot(position: Position, vector: int) -> int:
    """Returns the slot of a vector's first lane. A second vector overlaps the first."""
    return max(0, min(vector * LANES, card_slots(position) - LANES))


@kernel
def costs_at(summaries: Array, row: int, slot: int) -> ByGem:
    return (
        bytes_at(summaries, row, slot, 0),
        bytes_at(summaries, row, slot, 1),
        bytes_at(summaries, row, slot, 2),
        bytes_at(summaries, row, slot, 3),
        bytes_at(summaries, row, slot, 4),
    )


@kernel
def filled_gems(counts: Counts) -> ByGem:
    first = filled(count(counts, 0)), filled(count(counts, 1)), filled(count(counts, 2))
    return (*first, filled(count(counts, 3)), filled(count(counts, 4)))


@kernel
def one_hot(gems: Vector) -> ByGem:
    return gems == 0, gems == 1, gems == 2, gems == 3, gems == 4


@kernel
def minus(a: ByGem, b: ByGem) -> ByGem:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3], a[4] - b[4]


@kernel
def lacking_in(needed: ByGem, held: Counts) -> ByGem:
    a, b, c, d, e = minus(needed, filled_gems(held))
    return larger(a, 0), larger(b, 0), larger(c, 0), larger(d, 0), larger(e, 0)


@kernel
def put_gems(rows: Array, slot: int, gems: ByGem) -> None:
    put_vector(rows, 0, slot, gems[0])
    put_vector(rows, 1, slot, gems[1])
    put_vector(rows, 2, slot, gems[2])
    put_vector(rows, 3, slot, gems[3])
    put_vector(rows, 4, slot, gems[4])


@kernel
def total_in(gems: ByGem) -> Vector:
    return (gems[0] + gems[1]) + (gems[2] + gems[3]) + gems[4]


@kernel
def largest_in(gems: ByGem) -> Vector:
    return larger(larger(larger(gems[0], gems[1]), larger(gems[2], gems[3])), gems[4])


@kernel
def takes_for(missing: Vector, deepest: Vector, gold: int) -> Vector:
    """Returns the turns that it takes to get missing gems, at three different gems a turn.

    `deepest` is the most that is missing of one colour.
    """
    thirds = ((missing + (2 - gold)) * 0.334) // 1  # This is quicker than a division.
    return larger(larger(thirds, deepest - gold), 0)

"""Writes the fields of an observation. Each kernel returns the place after what it wrote."""

import numpy as np

from splendor.engine.compile.jit import Array, kernel
from splendor.engine.game.counts import Counts, count
from splendor.engine.game.position import NOBLE_SLOTS, Position
from splendor.rules.pieces import GEMS, NOBLES

MOST = np.iinfo(np.int8).max
_NOBLE_ROWS = np.array([[0] * len(GEMS), *(noble.needs for noble in NOBLES.values())], np.int8)


@kernel
def put(row: Array, at: int, value: int) -> int:
    row[at] = min(MOST, value + 0)
    return at + 1


@kernel
def put_counts(row: Array, at: int, counts: Counts, colours: int) -> int:
    for colour in range(colours):
        row[at + colour] = count(counts, colour)
    return at + colours


@kernel
def put_bits(row: Array, at: int, bits: int, length: int) -> int:
    for bit in range(length):
        row[at + bit] = bits >> bit & 1
    return at + length


@kernel
def put_row(row: Array, at: int, table: Array, number: int) -> int:
    for column in range(table.shape[1]):
        row[at + column] = table[number, column]
    return int(at + table.shape[1])


@kernel
def put_nobles(row: Array, at: int, position: Position) -> int:
    for slot in range(NOBLE_SLOTS):
        at = put_row(row, at, _NOBLE_ROWS, position.nobles[slot])
    return at


@kernel
def put_progress(row: Array, at: int, position: Position, seat: int) -> int:
    """Writes the seat, the seats until the mover, the finished rounds and the passes in a row."""
    at = put(row, at, seat)
    at = put(row, at, (position.mover - seat + position.players) % position.players)
    at = put(row, at, position.turn // position.players)
    return put(row, at, position.passes)

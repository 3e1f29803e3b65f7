"""Vector operations for compiled code, which LLVM maps to whatever the processor has.

A `Vector` is sixteen `float32` lanes, with arithmetic lane by lane. A plain number stands for
itself in every lane. Comparisons give ones and zeros, and `//` rounds toward zero. The bodies of
these functions are in `intrinsics.py`.
"""

# mypy: disable-error-code="empty-body"

from collections.abc import Sequence
from typing import Any

from splendor.engine.compile.jit import Array, intrinsic
from splendor.engine.compile.lanes import LANES as LANES

Vector = Any


@intrinsic
def filled(number: float) -> Vector:
    """Returns a vector that has this number in every lane."""


@intrinsic
def lanes() -> Vector:
    """Returns the vector 0, 1, 2 and so on."""


@intrinsic
def larger(this: Vector, that: Vector) -> Vector:
    """Returns the larger value in each lane."""


@intrinsic
def smaller(this: Vector, that: Vector) -> Vector:
    """Returns the smaller value in each lane."""


@intrinsic
def where(condition: Vector, vector: Vector) -> Vector:
    """Returns the vector's value in each lane in which the condition is not zero, and else zero."""


@intrinsic
def square_root(vector: Vector) -> Vector:
    """Returns the square root of each lane."""


@intrinsic
def highest(vector: Vector) -> float:
    """Returns the largest value of all lanes."""


@intrinsic
def multiply_add(this: Vector, that: Vector, added: Vector) -> Vector:
    """Returns `this * that + added`, rounded once, as a fused multiply-add (FMA) instruction does.

    Without that instruction it is emulated, which is many times slower than rounding twice.
    """


@intrinsic
def load(numbers: Array, index: int) -> Vector:
    """Returns `numbers[index : index + LANES]`."""


@intrinsic
def spread(numbers: Array, index: int) -> Vector:
    """Returns a vector that has `numbers[index]` in every lane."""


@intrinsic
def store(numbers: Array, index: int, vector: Vector) -> None:
    """Sets `numbers[index : index + LANES] = vector`."""


@intrinsic
def nonzero_lanes(vector: Vector) -> int:
    """Returns a bit for each lane that is not zero."""


@intrinsic
def vector_at(rows: Array, row: int, column: int) -> Vector:
    """Returns `rows[row, column : column + LANES]`, for an array field of a record."""


@intrinsic
def put_vector(rows: Array, row: int, column: int, vector: Vector) -> None:
    """Sets `rows[row, column : column + LANES] = vector`, for an array field of a record.

    If a row is shorter than a vector, the last lanes are left out.
    """


@intrinsic
def put_columns(rows: Array, row: int, column: int, vectors: tuple[Vector, ...]) -> None:
    """Writes each vector down one column, from this row and column on, in a field of a record.

    The number of vectors is a power of two. If there are too few rows, the last lanes are left out.
    """


@intrinsic
def bytes_at(rows: Array, row: int, column: int, byte: int) -> Vector:
    """Returns one byte of each integer in `rows[row, column : column + LANES]`, as a vector."""


@intrinsic
def put_row(rows: Array, row: int, numbers: tuple[float, ...]) -> None:
    """Sets `rows[row] = numbers`, for an array field of a record."""


@intrinsic
def within_reach(
    costs: Sequence[int], ids: Sequence[int], start: int, count: int, means: int, gold: int
) -> int:
    """Returns a bit for each of `count` cards from `ids[start]`, set if the player can pay for it.

    The test is `total(lacking(costs[id], means)) <= gold`.
    """

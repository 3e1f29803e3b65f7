"""The decorators that compile the engine, and the types and helpers that compiled code uses."""

# mypy: disable-error-code="empty-body"

import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

if sys.platform == "emscripten":  # A browser has no Numba, and runs code that was built earlier.
    from splendor.engine.compile import prebuilt as _compiler
else:
    from splendor.engine.compile import native as _compiler

entry, kernel, routine = _compiler.entry, _compiler.kernel, _compiler.routine
inlined, intrinsic = _compiler.inlined, _compiler.intrinsic
overridable, overrides = _compiler.overridable, _compiler.overrides
is_stored, taking_turns = _compiler.is_stored, _compiler.taking_turns
can_assemble, by_processor = _compiler.can_assemble, _compiler.by_processor

Array = NDArray[Any]
# These types annotate the fields of a record. To the type checker an array field is a list.
# Bytes are unsigned, which spares each lookup the test for a negative index.
Byte = Annotated[int, "u1"]
Int16 = Annotated[int, "i2"]
Int32 = Annotated[int, "i4"]
Int64 = Annotated[int, "i8"]
Float64 = Annotated[float, "f8"]

_CACHE_LINE = 64


def layout_of(record: type, last: Sequence[str] = ()) -> np.dtype[Any]:
    """Returns the NumPy record type with the fields that a class declares.

    If some are to come `last`, the others are ordered by size, which leaves no gap between them.
    """
    hints = get_type_hints(record, include_extras=True)
    fields = [(name, *hint.__metadata__) for name, hint in hints.items()]
    if last:
        fields.sort(key=lambda field: (field[0] in last, -np.dtype(field[1]).itemsize))
    return np.dtype(fields, align=True)


def records(layout: np.dtype[Any], count: int) -> Any:
    """Returns an array of zeroed records that starts on a cache line, for fast vector loads."""
    raw = np.zeros(count * layout.itemsize + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + count * layout.itemsize].view(layout)


def table(values: Iterable[int]) -> Sequence[int]:
    """Returns constants as an array that compiled code can index."""
    return cast(Sequence[int], np.array(list(values), np.int64))


@intrinsic
def count_bits(word: int) -> int:
    """Returns the number of bits that are set."""


@intrinsic
def lowest_bit(word: int) -> int:
    """Returns the index of the lowest bit that is set."""


@intrinsic
def call_assembled(address: int, memory: Array, start: int, weights: Array, seats: int) -> None:
    """Calls a function that `assembler.py` made, and gives it the memory from `start` on."""


@kernel
def exp(x: float) -> float:
    """Approximates e to the x with the same bits on every machine, unlike the system's library."""
    small = min(40.0, max(-40.0, x)) / 64
    grown = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24))))
    for _ in range(6):
        grown *= grown
    return grown

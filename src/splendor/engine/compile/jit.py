"""How the engine is compiled, and the types that compiled code works with."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from splendor.engine.compile.linking import OnlyForCallers
from splendor.engine.compile.stored import StoredCode

F = TypeVar("F", bound=Callable[..., Any])

Array = NDArray[Any]
# Fields of a record. To the type checker an array field is a list.
# Bytes are unsigned, which spares each lookup the test for a negative index.
Byte = Annotated[int, "u1"]
Int16 = Annotated[int, "i2"]
Int32 = Annotated[int, "i4"]
Int64 = Annotated[int, "i8"]
Float64 = Annotated[float, "f8"]

_CACHE_LINE = 64

# Without Numba's runtime nothing can be allocated, and no array is reference-counted.
# Fast maths is left off, so that a seed gives the same search on every processor with FMA.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INNER = _OPTIONS | {"no_cpython_wrapper": True, "pipeline_class": OnlyForCallers}


def kernel(function: F) -> F:
    """Compiled, and called only from compiled code."""
    return cast(F, numba.njit(forceinline=True, **_INNER)(function))


def routine(function: F) -> F:
    """A kernel too large to be copied into each of its callers."""
    return cast(F, numba.njit(**_INNER)(function))


def inlined(function: F) -> F:
    """A kernel that is never compiled alone, which would optimise all that it calls once more."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def entry(function: F) -> F:
    """Compiled, kept on disk, and called from Python. Other threads run meanwhile."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = StoredCode(function)  # In place of what `cache=True` would put there.
    return cast(F, compiled)


def is_stored(compiled: Any) -> bool:
    """Says whether an entry can be loaded from disk, so that calling it will not compile it."""
    return bool(compiled._cache.holds_code(compiled.targetctx.codegen()))


def layout_of(record: type) -> np.dtype[Any]:
    """The NumPy type with the fields that a class declares."""
    hints = get_type_hints(record, include_extras=True)
    return np.dtype([(name, *hint.__metadata__) for name, hint in hints.items()], align=True)


def records(layout: np.dtype[Any], count: int) -> Any:
    """Zeroed, and starting on a cache line, which wide loads would otherwise straddle."""
    raw = np.zeros(count * layout.itemsize + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + count * layout.itemsize].view(layout)


def table(values: Iterable[int]) -> Sequence[int]:
    """Constants that compiled code can index."""
    return cast(Sequence[int], np.array(list(values), np.int64))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(typed))


count_bits = _instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = _instruction(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))

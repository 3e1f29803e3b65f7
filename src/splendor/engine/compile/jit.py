"""The decorators that compile the engine, and the types and helpers that compiled code uses."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from splendor.engine.compile.numba_internals import OnlyForCallers, StoredCode

F = TypeVar("F", bound=Callable[..., Any])

Array = NDArray[Any]
# These types annotate the fields of a record. To the type checker an array field is a list.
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
_VERSIONS: dict[Callable[..., Any], dict[Any, Callable[..., Any]]] = {}


def kernel(function: F) -> F:
    """Compiles a function that only compiled code calls. It is inlined into its callers."""
    return cast(F, numba.njit(forceinline=True, **_INNER)(function))


def routine(function: F) -> F:
    """Compiles a function that only compiled code calls, and that is too large to inline."""
    return cast(F, numba.njit(**_INNER)(function))


def overridable(function: F) -> F:
    """Compiles a kernel that `overrides` can replace for one type of its first argument, a record.

    The choice is made while compiling, so it costs nothing at run time.
    """
    versions = _VERSIONS[function] = {}
    choose = overload(function, jit_options=_INNER | {"forceinline": True}, strict=False)
    choose(lambda *arguments: versions.get(arguments[0], function))
    return function


def overrides(replaced: Callable[..., Any], record: np.dtype[Any]) -> Callable[[F], F]:
    """Makes a function the version of an `overridable` kernel for this type of record."""

    def register(function: F) -> F:
        _VERSIONS[replaced][numba.from_dtype(record)] = function
        return function

    return register


def inlined(function: F) -> F:
    """Has Numba paste a function into its callers, so that what it calls is optimised only once."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def entry(function: F) -> F:
    """Compiles a function that Python calls. It is cached on disk, and releases the GIL."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = StoredCode(function)  # In place of what `cache=True` would put there.
    return cast(F, compiled)


def is_stored(compiled: Any) -> bool:
    """Says whether an entry can be loaded from disk, so that calling it will not compile it."""
    return bool(compiled._cache.holds_code(compiled.targetctx.codegen()))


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


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(typed))


count_bits = _instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = _instruction(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))


@kernel
def exp(x: float) -> float:
    """Approximates e to the x with the same bits on every machine, unlike the system's library."""
    small = min(40.0, max(-40.0, x)) / 64
    grown = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24))))
    for _ in range(6):
        grown *= grown
    return grown

"""The decorators of `jit.py`, where Numba compiles the engine for this processor."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.registry import cpu_target

from splendor.engine.compile import cache, intrinsics
from splendor.engine.compile.numba_internals import InnerFunction, StoredCode

F = TypeVar("F", bound=Callable[..., Any])

taking_turns = cache.taking_turns
ROUTINES = list[Any]()

# Without Numba's runtime nothing can be allocated, and no array is reference-counted.
# Fast maths is left off, so that a seed gives the same search on every processor with FMA.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compiles a function that only compiled code calls. It is inlined into its callers."""
    return cast(F, InnerFunction(function, forceinline=True, **_OPTIONS))


def routine(function: F) -> F:
    """Compiles a function that only compiled code calls, and that is too large to inline."""
    ROUTINES.append(compiled := InnerFunction(function, forceinline=False, **_OPTIONS))
    return cast(F, compiled)


def overridable(function: F) -> F:
    """Compiles a kernel that `overrides` can replace for one type of its first argument, a record.

    The choice is made while compiling, so it costs nothing at run time.
    """
    return kernel(function)


def overrides(replaced: Callable[..., Any], record: np.dtype[Any]) -> Callable[[F], F]:
    """Makes a function the version of an `overridable` kernel for this type of record."""

    def register(function: F) -> F:
        kind = numba.from_dtype(record)
        cast(Any, replaced).add_version(lambda kinds: kinds[0] == kind, kernel(function))
        return function

    return register


def inlined(function: F) -> F:
    """Has Numba paste a function into its callers, so that what it calls is optimised only once."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def intrinsic(declared: F) -> F:
    """Replaces a function that has no body by the one of the same name in `intrinsics.py`."""
    return cast(F, getattr(intrinsics, declared.__name__))


def entry(function: F) -> F:
    """Compiles a function that Python calls. It is cached on disk, and releases the GIL."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = StoredCode(function)  # In place of what `cache=True` would put there.
    return cast(F, compiled)


def can_assemble() -> bool:
    """Says whether `assembler.py` can write code for this processor, which must have FMA."""
    return intrinsics.targets_fma(cpu_target.target_context)


def by_processor(assembling: F, otherwise: F) -> F:
    """Compiles one of two routines, as `can_assemble` decides for the processor compiled for."""
    chosen: Any = routine(otherwise)
    chosen.add_version(lambda _: can_assemble(), routine(assembling))
    return cast(F, chosen)


def is_stored(compiled: Any) -> bool:
    """Says whether an entry can be loaded from disk, so that calling it will not compile it."""
    return bool(compiled._cache.holds_code(compiled.targetctx.codegen()))

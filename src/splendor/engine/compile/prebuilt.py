"""The decorators of `jit.py` in Pyodide, where entries call the code in `engine.wasm`.

That file shares Python's memory, so arrays and records are passed by address. It is loaded at the
first call, so that a snapshot of the memory can be taken after importing.
"""

import ctypes
import zlib
from array import array
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

FILE = Path(__file__).with_name("engine.wasm")
MOST_RESULTS = 4
FAILED = -1
"""An export returns this if the code raised an error, and otherwise how many results it wrote."""


def _unchanged(function: F) -> F:
    return function


kernel = routine = inlined = intrinsic = overridable = _unchanged


def overrides(replaced: Callable[..., Any], record: np.dtype[Any]) -> Callable[[F], F]:
    return _unchanged


def can_assemble() -> bool:
    return False


def by_processor(assembling: F, otherwise: F) -> F:
    return otherwise


def is_stored(compiled: Any) -> bool:
    return True


def taking_turns(part: str) -> AbstractContextManager[None]:
    return nullcontext()


def entry(function: F) -> F:
    @wraps(function)
    def call(*arguments: Any) -> Any:
        slots, kinds = flattened(arguments)
        count = _export(function, kinds)(slots.buffer_info()[0])
        if count == FAILED:
            raise RuntimeError(f"the engine failed in {function.__name__}")
        return tuple(slots[:count]) if count > 1 else slots[0] if count else None

    return cast(F, call)


def flattened(arguments: Sequence[Any]) -> tuple["array[int]", tuple[Any, ...]]:
    """Returns the slots of 64 bits that an export reads, and the kinds of value in them.

    A record is its address. An array is its address, shape and strides, and a tuple is its items.
    The export writes its results over the first slots.
    """
    slots, kinds = array("q"), list[Any]()
    _flatten(arguments, slots, kinds)
    slots.extend([0] * MOST_RESULTS)
    return slots, tuple(kinds)


def _flatten(values: Sequence[Any], slots: "array[int]", kinds: list[Any]) -> None:
    for value in values:
        if isinstance(value, np.ndarray):
            slots.extend((value.ctypes.data, *value.shape, *value.strides))
            kinds += value.dtype, value.ndim, value.flags.c_contiguous
        elif isinstance(value, np.void):
            slots.append(np.frombuffer(value, np.uint8).ctypes.data)
            kinds.append(value.dtype)
        elif isinstance(value, tuple):
            _flatten(value, slots, kinds)
        elif isinstance(value, float):
            slots.frombytes(array("d", [value]).tobytes())
            kinds.append("float")
        else:
            slots.append(value)
            kinds.append("int")


def export_name(function: Callable[..., Any], kinds: tuple[Any, ...]) -> str:
    """Names the version of an entry for these kinds of argument, alike on every platform."""
    described = [kind.descr if isinstance(kind, np.dtype) else kind for kind in kinds]
    return f"{function.__name__}_{zlib.crc32(repr((function.__module__, described)).encode()):08x}"


@cache
def _export(function: Callable[..., Any], kinds: tuple[Any, ...]) -> Callable[[int], int]:
    export = getattr(_library(), export_name(function, kinds), None)
    if export is None:
        raise TypeError(f"{function.__name__} is not built for these arguments; see exports.py")
    export.argtypes = [ctypes.c_void_p]
    return cast(Callable[[int], int], export)


@cache
def _library() -> ctypes.CDLL:
    return ctypes.PyDLL(str(FILE))

"""Emits dot products of bytes, with the best instruction that the processor has for them.

The activations are at most 127, so no instruction saturates, and all give the same result.
"""

from collections.abc import Callable, Collection
from typing import Any

from llvmlite import ir

from splendor.engine.compile import llvm
from splendor.engine.compile.llvm import BYTE, LANE

_SHORT = ir.IntType(16)
_Emitter = Callable[[Any, Any, Any, Any], Any]


def add_dot_products(builder: Any, features: Collection[str], *vectors: Any) -> Any:
    """Adds the products of each lane's four activations and four weights to the lane's total.

    The vectors are the activations, the weights and the totals. `features` are the processor's.
    """
    lanes, emit = next((n, emit) for needs, n, emit in _CHOICES if needs <= {*features})
    pieces = zip(*(llvm.split(builder, vector, lanes) for vector in vectors))
    return llvm.joined(builder, [emit(builder, *piece) for piece in pieces])


def _with_vnni(builder: Any, activations: Any, weights: Any, totals: Any) -> Any:
    name = f"llvm.x86.avx512.vpdpbusd.{32 * totals.type.count}"
    return llvm.call(builder, name, totals, activations, weights)


def _with_avx(builder: Any, activations: Any, weights: Any, totals: Any) -> Any:
    name = "llvm.x86.avx512.{}.512" if totals.type.count == 16 else "llvm.x86.avx2.{}"
    first, second = ("pmaddubs.w", "pmaddw.d") if "512" in name else ("pmadd.ub.sw", "pmadd.wd")
    shorts = ir.VectorType(_SHORT, 2 * totals.type.count)
    factors = _bytes(builder, activations), _bytes(builder, weights)
    pairs = llvm.call(builder, name.format(first), *factors, returns=shorts)
    ones = shorts([1] * shorts.count)
    sums = llvm.call(builder, name.format(second), pairs, ones, returns=totals.type)
    return builder.add(totals, sums)


def _with_neon(builder: Any, activations: Any, weights: Any, totals: Any) -> Any:
    factors = _bytes(builder, activations), _bytes(builder, weights)
    return llvm.call(builder, "llvm.aarch64.neon.sdot.v4i32.v16i8", totals, *factors)


def _with_shorts(builder: Any, activations: Any, weights: Any, totals: Any) -> Any:
    """Multiplies the bytes as numbers of 16 bits, which every processor can do in vectors."""
    shorts = ir.VectorType(_SHORT, 2 * totals.type.count)
    factors = [builder.bitcast(vector, shorts) for vector in (activations, weights)]
    lows, highs = zip(*(_halves(builder, vector) for vector in factors))
    pairs = builder.add(builder.mul(*lows), builder.mul(*highs))
    return builder.add(totals, builder.add(*_halves(builder, builder.bitcast(pairs, totals.type))))


def _halves(builder: Any, vector: Any) -> tuple[Any, Any]:
    """Returns the low and the high half of each lane, as signed numbers."""
    bits = vector.type([vector.type.element.width // 2] * vector.type.count)
    return builder.ashr(builder.shl(vector, bits), bits), builder.ashr(vector, bits)


def _bytes(builder: Any, vector: Any) -> Any:
    return builder.bitcast(vector, ir.VectorType(BYTE, LANE.width // 8 * vector.type.count))


_CHOICES: list[tuple[set[str], int, _Emitter]] = [
    ({"+avx512vnni"}, 16, _with_vnni),
    ({"+avx512bw"}, 16, _with_avx),
    ({"+avxvnni"}, 8, _with_vnni),
    ({"+avx2"}, 8, _with_avx),
    ({"+dotprod"}, 4, _with_neon),
    (set(), 16, _with_shorts),
]
"""Each choice has the features that it needs, and the lanes that one instruction handles."""

"""The one place that speaks LLVM: work on many numbers at once, which Numba does not find alone.

LLVM turns these vectors into whatever the processor has.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

from llvmlite import ir
from numba import int64
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

_BYTE, _PLACE, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def _vector(builder: Any, values: list[Any]) -> Any:
    vector = ir.Constant(ir.VectorType(values[0].type, len(values)), ir.Undefined)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, _PLACE(lane))
    return vector


def _call(builder: Any, name: str, *values: Any) -> Any:
    kind = ir.FunctionType(values[0].type, [value.type for value in values])
    return builder.call(get_or_insert_function(builder.module, kind, name), values)


def _within_reach(
    _: Any, costs: Any, ids: Any, start: Any, count: Any, means: Any, gold: Any
) -> Any:
    lanes = count.literal_value

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        table, listed = (_data(context, builder, *pair) for pair in zip((costs, ids), values))
        places = [builder.add(values[2], _WORD(lane)) for lane in range(lanes)]
        cards = [builder.zext(builder.load(builder.gep(listed, [p])), _WORD) for p in places]
        needed = _vector(builder, [builder.load(builder.gep(table, [c])) for c in cards])
        held, spare = (_vector(builder, [value] * lanes) for value in values[4:])
        as_bytes = [builder.bitcast(v, ir.VectorType(_BYTE, 8 * lanes)) for v in (needed, held)]
        lack = _call(builder, f"llvm.usub.sat.v{8 * lanes}i8", *as_bytes)
        lack = builder.bitcast(lack, needed.type)
        for shift in (32, 16, 8):
            lack = builder.add(lack, builder.lshr(lack, needed.type([shift] * lanes)))
        fits = builder.icmp_signed("<=", builder.and_(lack, needed.type([0xFF] * lanes)), spare)
        return builder.zext(builder.bitcast(fits, ir.IntType(lanes)), _WORD)

    return int64(costs, ids, int64, count, int64, int64), emit


within_reach = cast(
    Callable[[Sequence[int], Sequence[int], int, int, int, int], int],
    intrinsic(prefer_literal=True)(_within_reach),
)
"""For `count` of the `ids` from `start`, the bits of `total(lacking(costs[id], means)) <= gold`."""

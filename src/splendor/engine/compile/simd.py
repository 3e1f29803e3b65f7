"""Work on many numbers at once, which Numba does not find alone.

LLVM turns these vectors into whatever the processor has.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

from llvmlite import ir
from numba import int64, none
from numba.core.cgutils import unpack_tuple
from numba.extending import intrinsic

from splendor.engine.compile import llvm
from splendor.engine.compile.jit import Array
from splendor.engine.compile.llvm import BYTE, FLOAT, WORD


def _within_reach(
    _: Any, costs: Any, ids: Any, start: Any, count: Any, means: Any, gold: Any
) -> Any:
    lanes = count.literal_value

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        table, listed = (llvm.data_of(context, builder, *p) for p in zip((costs, ids), values))
        places = [builder.add(values[2], WORD(lane)) for lane in range(lanes)]
        cards = [builder.zext(builder.load(builder.gep(listed, [p])), WORD) for p in places]
        needed = llvm.vector_of(builder, [builder.load(builder.gep(table, [c])) for c in cards])
        held, spare = (llvm.broadcast(builder, value, lanes) for value in values[4:])
        as_bytes = [builder.bitcast(v, ir.VectorType(BYTE, 8 * lanes)) for v in (needed, held)]
        lack = llvm.call(builder, f"llvm.usub.sat.v{8 * lanes}i8", *as_bytes)
        lack = builder.bitcast(lack, needed.type)
        for shift in (32, 16, 8):
            lack = builder.add(lack, builder.lshr(lack, needed.type([shift] * lanes)))
        fits = builder.icmp_signed("<=", builder.and_(lack, needed.type([0xFF] * lanes)), spare)
        return builder.zext(builder.bitcast(fits, ir.IntType(lanes)), WORD)

    return int64(costs, ids, int64, count, int64, int64), emit


within_reach = cast(
    Callable[[Sequence[int], Sequence[int], int, int, int, int], int],
    intrinsic(prefer_literal=True)(_within_reach),
)
"""For `count` of the `ids` from `start`, the bits of `total(lacking(costs[id], means)) <= gold`."""


def _put_row(_: Any, rows: Any, row: Any, numbers: Any) -> Any:
    assert rows.shape[1] == len(numbers)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        vector = llvm.vector_of(builder, unpack_tuple(builder, values[2]))
        vector = builder.fptrunc(vector, ir.VectorType(FLOAT, len(numbers)))
        data = llvm.data_of(context, builder, rows, values[0])
        llvm.store(builder, llvm.at(builder, data, (values[1], len(numbers))), vector)
        return context.get_dummy_value()

    return none(rows, int64, numbers), emit


put_row = cast(Callable[[Array, int, tuple[float, ...]], None], intrinsic(_put_row))
"""`rows[row] = numbers`, for an array field of a record."""

"""The one place that speaks LLVM: work on many numbers at once, which Numba does not find alone.

LLVM turns these vectors into whatever the processor has.
"""

from collections.abc import Callable, Sequence
from typing import Any, cast

from llvmlite import ir
from numba import int64, none
from numba.core.cgutils import alloca_once, for_range, get_or_insert_function, unpack_tuple
from numba.extending import intrinsic

from splendor.engine.compile.jit import Array

_BYTE, _PLACE, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_ROWS_AT_ONCE = 5
"""Enough sums in flight to keep the multipliers busy, and few enough to stay in registers."""


def _data(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def _vector(builder: Any, values: list[Any]) -> Any:
    vector = ir.Constant(ir.VectorType(values[0].type, len(values)), ir.Undefined)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, _PLACE(lane))
    return vector


def _spread(builder: Any, value: Any, lanes: int) -> Any:
    single = _vector(builder, [value])
    return builder.shuffle_vector(single, single, ir.VectorType(_PLACE, lanes)(None))


def _row(builder: Any, data: Any, row: Any, kind: Any) -> Any:
    return builder.bitcast(
        builder.gep(data, [builder.mul(row, _WORD(kind.count))]), kind.as_pointer()
    )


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
        held, spare = (_spread(builder, value, lanes) for value in values[4:])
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


def _product(keep: bool, transposed: bool = False) -> Callable[[Array, Array, Array], None]:
    """An operation on three array fields of records, whose shapes are known when compiling."""

    def typed(_: Any, out: Any, left: Any, right: Any) -> Any:
        (rows, width), depth = out.shape, right.shape[0]
        assert (left.shape[::-1] if transposed else left.shape) == (rows, depth)
        assert right.shape[1] == width
        row_type = ir.VectorType(ir.FloatType(), width)
        row_step, depth_step = (1, rows) if transposed else (depth, 1)

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            to, scalars, vectors = (
                _data(context, builder, *p) for p in zip((out, left, right), values)
            )
            for first in range(0, rows, _ROWS_AT_ONCE):
                block = range(first, min(rows, first + _ROWS_AT_ONCE))
                sums = [alloca_once(builder, row_type) for _ in block]
                places = [_row(builder, to, _WORD(row), row_type) for row in block]
                for place, so_far in zip(places, sums):
                    builder.store(builder.load(place, align=4) if keep else row_type(None), so_far)
                with for_range(builder, _WORD(depth)) as loop:
                    vector = builder.load(_row(builder, vectors, loop.index, row_type), align=4)
                    column = builder.gep(scalars, [builder.mul(loop.index, _WORD(depth_step))])
                    for row, so_far in zip(block, sums):
                        scalar = builder.load(builder.gep(column, [_WORD(row * row_step)]))
                        # Always fused, so that every processor rounds alike.
                        terms = _spread(builder, scalar, width), vector, builder.load(so_far)
                        builder.store(_call(builder, f"llvm.fma.v{width}f32", *terms), so_far)
                for place, so_far in zip(places, sums):
                    builder.store(builder.load(so_far), place, align=4)
            return context.get_dummy_value()

        return none(out, left, right), emit

    return cast(Callable[[Array, Array, Array], None], intrinsic(typed))


put_product = _product(keep=False)
"""`out[:] = left @ right`"""
add_product = _product(keep=True)
"""`out += left @ right`"""
add_transposed_product = _product(keep=True, transposed=True)
"""`out += left.T @ right`"""


def _put_row(_: Any, rows: Any, row: Any, numbers: Any) -> Any:
    assert rows.shape[1] == len(numbers)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        vector = _vector(builder, unpack_tuple(builder, values[2]))
        vector = builder.fptrunc(vector, ir.VectorType(ir.FloatType(), len(numbers)))
        place = _row(builder, _data(context, builder, rows, values[0]), values[1], vector.type)
        builder.store(vector, place, align=4)
        return context.get_dummy_value()

    return none(rows, int64, numbers), emit


put_row = cast(Callable[[Array, int, tuple[float, ...]], None], intrinsic(_put_row))
"""`rows[row] = numbers`, for an array field of a record."""

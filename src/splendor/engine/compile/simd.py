"""The one place that speaks LLVM: work on many numbers at once, which Numba does not find alone.

LLVM turns these vectors into whatever the processor has.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, cast

from llvmlite import ir
from numba import boolean, int64, none
from numba.core.cgutils import alloca_once, for_range, get_or_insert_function, unpack_tuple
from numba.extending import intrinsic

from splendor.engine.compile.jit import Array

Product = Callable[[Array, Array, Array, bool], None]

_BYTE, _PLACE, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_ROWS_AT_ONCE = 5
_SPARE_REGISTERS = 4
"""For the operands. The others hold sums, of which enough must be in flight to hide latency."""


class _Processor(NamedTuple):
    lanes: int
    registers: int
    has_fma: bool

    @staticmethod
    def of(context: Any) -> "_Processor":
        """The one that Numba compiles for, which `NUMBA_CPU_NAME` may change."""
        triple, _, features = context.codegen().magic_tuple()
        has = {feature[1:] for feature in features.split(",") if feature.startswith("+")}
        if not triple.startswith(("x86", "i686")):
            return _Processor(4, 32, True)
        if "avx512f" in has:
            return _Processor(16, 32, True)
        return _Processor(8 if "avx" in has else 4, 16, bool(has & {"fma", "fma4"}))

    def columns_at_once(self, rows: int, width: int) -> int:
        vectors = (self.registers - _SPARE_REGISTERS) // rows
        return math.gcd(width, self.lanes << vectors.bit_length() - 1)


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


def _product(keep: bool, transposed: bool = False) -> Product:
    """An operation on three array fields of records, whose shapes are known when compiling.

    Each sum is built in the same order whatever the tiles, so fused products round alike on every
    processor. Without the instruction, fusing is 20 times slower, and is done only if `exact`.
    """

    def typed(_: Any, out: Any, left: Any, right: Any, exact: Any) -> Any:
        (rows, width), depth = out.shape, right.shape[0]
        assert (left.shape[::-1] if transposed else left.shape) == (rows, depth)
        assert right.shape[1] == width
        row_step, depth_step = (1, rows) if transposed else (depth, 1)
        tile_rows = math.gcd(rows, _ROWS_AT_ONCE)

        def emit_tiles(builder: Any, arrays: list[Any], columns: int, fused: bool) -> None:
            to, scalars, vectors = arrays
            kind = ir.VectorType(ir.FloatType(), columns)
            sums = [alloca_once(builder, kind) for _ in range(tile_rows)]
            with (
                for_range(builder, _WORD(width // columns)) as across,
                for_range(builder, _WORD(rows // tile_rows)) as down,
            ):
                tile = _at(builder, to, (across.index, columns), (down.index, tile_rows * width))
                places = [_at(builder, tile, (_WORD(row), width)) for row in range(tile_rows)]
                places = [builder.bitcast(place, kind.as_pointer()) for place in places]
                for place, so_far in zip(places, sums):
                    builder.store(builder.load(place, align=4) if keep else kind(None), so_far)
                with for_range(builder, _WORD(depth)) as deep:
                    part = _at(builder, vectors, (across.index, columns), (deep.index, width))
                    vector = builder.load(builder.bitcast(part, kind.as_pointer()), align=4)
                    steps = (down.index, tile_rows * row_step), (deep.index, depth_step)
                    for row, so_far in enumerate(sums):
                        scalar = builder.load(_at(builder, scalars, *steps, (_WORD(row), row_step)))
                        terms = _spread(builder, scalar, columns), vector, builder.load(so_far)
                        builder.store(_multiply_add(builder, *terms, fused), so_far)
                for place, so_far in zip(places, sums):
                    builder.store(builder.load(so_far), place, align=4)

        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            arrays = [_data(context, builder, *pair) for pair in zip((out, left, right), values)]
            processor = _Processor.of(context)
            columns = processor.columns_at_once(tile_rows, width)
            if processor.has_fma:
                emit_tiles(builder, arrays, columns, fused=True)
            else:
                with builder.if_else(values[3]) as (exactly, quickly):
                    with exactly:
                        emit_tiles(builder, arrays, processor.lanes, fused=True)
                    with quickly:
                        emit_tiles(builder, arrays, columns, fused=False)
            return context.get_dummy_value()

        return none(out, left, right, boolean), emit

    return cast(Product, intrinsic(typed))


def _at(builder: Any, data: Any, *steps: tuple[Any, int]) -> Any:
    """The place after each index times its stride."""
    for index, stride in steps:
        data = builder.gep(data, [builder.mul(index, _WORD(stride))])
    return data


def _multiply_add(builder: Any, this: Any, that: Any, added: Any, fused: bool) -> Any:
    if fused:
        return _call(builder, f"llvm.fma.v{this.type.count}f32", this, that, added)
    return builder.fadd(builder.fmul(this, that), added)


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

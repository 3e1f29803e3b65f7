"""Computes a layer of the network as one operation: a sum of matrix products, held in registers.

Each sum is added up in the same order whatever the tile size, so fused multiply-adds (FMA) round
alike on every processor. Without an FMA instruction, fusing is 20 times slower, and is done only if
`exact` is set.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

from llvmlite import ir
from numba import boolean, none, types
from numba.core.cgutils import alloca_once, for_range, unpack_tuple
from numba.extending import intrinsic

from splendor.engine.compile import llvm
from splendor.engine.compile.jit import Array
from splendor.engine.compile.llvm import FLOAT, LANE, WORD

Layer = Callable[[Array, tuple[tuple[Array, Array] | Array, ...], bool], None]

_ROWS_AT_ONCE = 5
_SPARE_REGISTERS = 4
"""These registers hold operands. The rest hold sums, to keep many additions in flight."""


class _Processor(NamedTuple):
    lanes: int
    registers: int
    has_fma: bool

    @staticmethod
    def of(context: Any) -> "_Processor":
        """Describes the processor that Numba compiles for, which `NUMBA_CPU_NAME` may change."""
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


class _Matrix(NamedTuple):
    data: Any
    shape: tuple[int, int]


class _Tile:
    """Accumulates a few rows and columns of the output."""

    def __init__(self, builder: Any, out: _Matrix, columns: int, across: Any, down: Any) -> None:
        self._builder, self._out = builder, out
        self._kind = ir.VectorType(FLOAT, columns)
        self._column = builder.mul(across, WORD(columns))
        height = _tile_height(out)
        self._rows = [builder.add(builder.mul(down, WORD(height)), WORD(n)) for n in range(height)]
        self._sums = [alloca_once(builder, self._kind) for _ in self._rows]
        for so_far in self._sums:
            builder.store(self._kind(None), so_far)

    def add_row(self, row: _Matrix) -> None:
        builder, added = self._builder, self._part_of(row, WORD(0))
        for so_far in self._sums:
            builder.store(builder.fadd(builder.load(so_far), added), so_far)

    def add_product(self, left: _Matrix, right: _Matrix, fused: bool) -> None:
        builder, rows, depth = self._builder, self._out.shape[0], right.shape[0]
        assert left.shape in ((rows, depth), (depth, rows))
        row_step, depth_step = (depth, 1) if left.shape == (rows, depth) else (1, rows)
        starts = [llvm.at(builder, left.data, (row, row_step)) for row in self._rows]
        is_sparse = depth_step == 1 and depth % 16 == 0
        with (_each_nonzero if is_sparse else _each)(builder, starts, depth) as deep:
            vector = self._part_of(right, deep)
            for start, so_far in zip(starts, self._sums):
                scalar = builder.load(llvm.at(builder, start, (deep, depth_step)))
                terms = llvm.broadcast(builder, scalar, self._kind.count), vector
                builder.store(_multiply_add(builder, *terms, builder.load(so_far), fused), so_far)

    def store(self, relu: bool) -> None:
        builder = self._builder
        for row, so_far in zip(self._rows, self._sums):
            result = builder.load(so_far)
            result = llvm.maximum(builder, result, self._kind(None)) if relu else result
            llvm.store(builder, self._place(self._out, row), result)

    def _part_of(self, matrix: _Matrix, row: Any) -> Any:
        assert matrix.shape[1] == self._out.shape[1]
        return llvm.load(self._builder, self._place(matrix, row), self._kind)

    def _place(self, matrix: _Matrix, row: Any) -> Any:
        return llvm.at(self._builder, matrix.data, (row, matrix.shape[1]), (self._column, 1))


def _tile_height(out: _Matrix) -> int:
    return math.gcd(out.shape[0], _ROWS_AT_ONCE)


@contextmanager
def _each(builder: Any, _: list[Any], depth: int) -> Iterator[Any]:
    with for_range(builder, WORD(depth)) as loop:
        yield loop.index


@contextmanager
def _each_nonzero(builder: Any, rows: list[Any], depth: int) -> Iterator[Any]:
    """Loops over the columns in which some row is not zero. After a ReLU, under half are."""
    size = depth if depth <= WORD.width else math.gcd(depth, WORD.width)
    kind, pending = ir.VectorType(LANE, size), alloca_once(builder, WORD)
    with for_range(builder, WORD(depth // size)) as part:
        first, either = builder.mul(part.index, WORD(size)), kind(None)
        for row in rows:
            either = builder.or_(either, llvm.load(builder, builder.gep(row, [first]), kind))
        bits = builder.bitcast(builder.icmp_unsigned("!=", either, kind(None)), ir.IntType(size))
        builder.store(builder.zext(bits, WORD), pending)
        test, body, end = (builder.append_basic_block() for _ in range(3))
        builder.branch(test)
        builder.position_at_end(test)
        left = builder.load(pending)
        builder.cbranch(builder.icmp_unsigned("!=", left, WORD(0)), body, end)
        builder.position_at_end(body)
        builder.store(builder.and_(left, builder.sub(left, WORD(1))), pending)
        yield builder.add(first, builder.cttz(left, ir.IntType(1)(1)))
        builder.branch(test)
        builder.position_at_end(end)


def _multiply_add(builder: Any, this: Any, that: Any, added: Any, fused: bool) -> Any:
    if fused:
        return llvm.call(builder, f"llvm.fma.v{this.type.count}f32", this, that, added)
    return builder.fadd(builder.fmul(this, that), added)


def _matrices(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Converts an array to a `_Matrix`, and a tuple to a list of them."""
    if isinstance(kind, types.BaseTuple):
        return [_matrices(context, builder, *p) for p in zip(kind, unpack_tuple(builder, value))]
    return _Matrix(llvm.data_of(context, builder, kind, value), kind.shape)


def _layer(relu: bool) -> Layer:
    def emit_tiles(builder: Any, out: _Matrix, terms: list[Any], columns: int, fused: bool) -> None:
        with (
            for_range(builder, WORD(out.shape[1] // columns)) as across,
            for_range(builder, WORD(out.shape[0] // _tile_height(out))) as down,
        ):
            tile = _Tile(builder, out, columns, across.index, down.index)
            for term in terms:
                if isinstance(term, _Matrix):
                    tile.add_row(term)
                else:
                    tile.add_product(term[0], term[1], fused)
            tile.store(relu)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        out, terms = (_matrices(context, builder, *p) for p in zip(signature.args, values[:2]))
        processor = _Processor.of(context)
        columns = processor.columns_at_once(_tile_height(out), out.shape[1])
        if processor.has_fma:
            emit_tiles(builder, out, terms, columns, fused=True)
        else:
            with builder.if_else(values[2]) as (exactly, quickly):
                with exactly:
                    emit_tiles(builder, out, terms, processor.lanes, fused=True)
                with quickly:
                    emit_tiles(builder, out, terms, columns, fused=False)
        return context.get_dummy_value()

    return cast(Layer, intrinsic(lambda _, out, terms, exact: (none(out, terms, boolean), emit)))


put_sum = _layer(relu=False)
"""`put_sum(out, terms, exact)` sets `out[:] = sum(terms)`.

Each array must be a field of a NumPy structured record, so that its shape is known when compiling.
A term is either a row, which is added to every row, or a pair that means `left @ right`. If `left`
fits only when transposed, it is transposed.
"""
put_relu = _layer(relu=True)
"""Works like `put_sum`, and then replaces negative numbers with zero."""

"""Emits the LLVM instructions of the functions that `simd.py` and `jit.py` declare."""

# Numba has no types, so its decorators have none.
# mypy: disable-error-code="untyped-decorator"

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import float32, int64, none, types
from numba.core.cgutils import unpack_tuple
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from splendor.engine.compile import llvm
from splendor.engine.compile.lanes import LANES
from splendor.engine.compile.llvm import BYTE, FLOAT, WORD

_KIND = ir.VectorType(llvm.FLOAT, LANES)
ASSEMBLED = ir.FunctionType(ir.VoidType(), [FLOAT.as_pointer(), FLOAT.as_pointer(), WORD])
"""This is the type of the functions that `assembler.py` makes."""


@intrinsic
def count_bits(_: Any, word: Any) -> Any:
    return int64(int64), lambda _, builder, __, values: builder.ctpop(values[0])


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    return int64(int64), lambda _, builder, __, values: builder.cttz(values[0], ir.IntType(1)(0))


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("vector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _KIND))


def _as_vector(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _VECTOR:
        return value
    return llvm.broadcast(builder, context.cast(builder, value, kind, float32), LANES)


def _on_lanes(emit: Callable[[Any, Any, Any], Any]) -> Callable[[Any, Any, Any, Any], Any]:
    return lambda context, builder, signature, values: emit(
        builder, *(_as_vector(context, builder, *pair) for pair in zip(signature.args, values))
    )


def _define(operation: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    type_callable(operation)(lambda _: lambda a, b: _VECTOR if _VECTOR in (a, b) else None)
    for other in (types.Number, types.Boolean):
        lower_builtin(operation, _VECTOR, other)(_on_lanes(emit))
        lower_builtin(operation, other, _VECTOR)(_on_lanes(emit))
    lower_builtin(operation, _VECTOR, _VECTOR)(_on_lanes(emit))


def _comparison(sign: str) -> Callable[[Any, Any, Any], Any]:
    ones, zeros = _KIND([1.0] * LANES), _KIND(None)
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(sign, a, b), ones, zeros)


def _quotient(builder: Any, this: Any, that: Any) -> Any:
    whole = builder.fptosi(builder.fdiv(this, that), ir.VectorType(llvm.LANE, LANES))
    return builder.sitofp(whole, _KIND)


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(operator.floordiv, _quotient)
for _name, _sign in {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">"}.items():
    _define(getattr(operator, _name), _comparison(_sign))


@intrinsic
def filled(_: Any, number: Any) -> Any:
    return _VECTOR(number), lambda context, builder, _, values: _as_vector(
        context, builder, number, values[0]
    )


@intrinsic
def lanes(_: Any) -> Any:
    return _VECTOR(), lambda *_: _KIND([float(lane) for lane in range(LANES)])


@intrinsic
def larger(_: Any, this: Any, that: Any) -> Any:
    return _VECTOR(this, that), _on_lanes(llvm.maximum)


@intrinsic
def smaller(_: Any, this: Any, that: Any) -> Any:
    return _VECTOR(this, that), _on_lanes(llvm.minimum)


@intrinsic
def where(_: Any, condition: Any, vector: Any) -> Any:
    def emit(builder: Any, condition: Any, vector: Any) -> Any:
        return builder.select(builder.fcmp_ordered("!=", condition, zeros), vector, zeros)

    zeros = _KIND(None)
    return _VECTOR(condition, vector), _on_lanes(emit)


@intrinsic
def square_root(_: Any, vector: Any) -> Any:
    name = f"llvm.sqrt.v{LANES}f32"
    return _VECTOR(_VECTOR), lambda _, builder, __, values: llvm.call(builder, name, *values)


@intrinsic
def highest(_: Any, vector: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        (rest,) = values
        while (half := rest.type.count // 2) > 0:
            rest = llvm.maximum(builder, *llvm.split(builder, rest, half))
        return builder.extract_element(rest, llvm.LANE(0))

    return float32(vector), emit


def targets_fma(context: Any) -> bool:
    """Says whether the processor that Numba compiles for has a fused multiply-add instruction."""
    triple, _, features = context.codegen().magic_tuple()
    return not triple.startswith(("x86", "i686", "wasm")) or bool(
        {"+fma", "+fma4"} & {*features.split(",")}
    )


@intrinsic
def multiply_add(_: Any, this: Any, that: Any, added: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, terms: Any) -> Any:
        if targets_fma(context):
            return llvm.call(builder, f"llvm.fma.v{LANES}f32", *terms)
        return llvm.emulated_fma(builder, *terms)

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR), emit


def _item(context: Any, builder: Any, numbers: Any, values: Any) -> Any:
    return llvm.at(builder, llvm.data_of(context, builder, numbers, values[0]), (values[1], 1))


@intrinsic
def load(_: Any, numbers: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return llvm.load(builder, _item(context, builder, numbers, values), _KIND)

    return _VECTOR(numbers, int64), emit


@intrinsic
def spread(_: Any, numbers: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        number = builder.load(_item(context, builder, numbers, values))
        return llvm.broadcast(builder, number, LANES)

    return _VECTOR(numbers, int64), emit


@intrinsic
def store(_: Any, numbers: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        llvm.store(builder, _item(context, builder, numbers, values), values[2])
        return context.get_dummy_value()

    return none(numbers, int64, vector), emit


@intrinsic
def call_assembled(_: Any, address: Any, memory: Any, start: Any, weights: Any, seats: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        first = _item(context, builder, memory, values[1:])
        arguments = first, llvm.data_of(context, builder, weights, values[3]), values[4]
        builder.call(builder.inttoptr(values[0], ASSEMBLED.as_pointer()), arguments)
        return context.get_dummy_value()

    return none(int64, memory, int64, weights, int64), emit


@intrinsic
def nonzero_lanes(_: Any, vector: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        words = builder.bitcast(values[0], ir.VectorType(llvm.LANE, LANES))
        if llvm.is_webassembly(builder):
            words = llvm.saturated_bytes(builder, words)
        bits = builder.icmp_unsigned("!=", words, words.type(None))
        return builder.zext(builder.bitcast(bits, ir.IntType(LANES)), WORD)

    return int64(vector), emit


def _place(context: Any, builder: Any, rows: Any, values: Any) -> Any:
    data = llvm.data_of(context, builder, rows, values[0])
    return llvm.at(builder, data, (values[1], rows.shape[1]), (values[2], 1))


@intrinsic
def vector_at(_: Any, rows: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return llvm.load(builder, _place(context, builder, rows, values), _KIND)

    return _VECTOR(rows, int64, int64), emit


@intrinsic
def put_vector(_: Any, rows: Any, row: Any, column: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        fitting = llvm.part_of(builder, values[3], 0, min(LANES, rows.shape[1]))
        llvm.store(builder, _place(context, builder, rows, values), fitting)
        return context.get_dummy_value()

    return none(rows, int64, int64, vector), emit


@intrinsic
def put_columns(_: Any, rows: Any, row: Any, column: Any, vectors: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        by_row = llvm.interleaved(builder, unpack_tuple(builder, values[3]))
        first = _place(context, builder, rows, values)
        for lane, part in enumerate(llvm.split(builder, by_row, len(vectors))[: rows.shape[0]]):
            llvm.store(builder, llvm.at(builder, first, (WORD(lane), rows.shape[1])), part)
        return context.get_dummy_value()

    return none(rows, int64, int64, vectors), emit


@intrinsic
def bytes_at(_: Any, rows: Any, row: Any, column: Any, byte: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        words = llvm.load(
            builder, _place(context, builder, rows, values), ir.VectorType(WORD, LANES)
        )
        shifts = llvm.broadcast(builder, builder.shl(values[3], WORD(3)), LANES)
        halves = builder.trunc(builder.lshr(words, shifts), ir.VectorType(llvm.LANE, LANES))
        return builder.sitofp(builder.and_(halves, halves.type([0xFF] * LANES)), _KIND)

    return _VECTOR(rows, int64, int64, int64), emit


@intrinsic(prefer_literal=True)
def within_reach(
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


@intrinsic
def put_row(_: Any, rows: Any, row: Any, numbers: Any) -> Any:
    assert rows.shape[1] == len(numbers)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        vector = llvm.vector_of(builder, unpack_tuple(builder, values[2]))
        vector = builder.fptrunc(vector, ir.VectorType(FLOAT, len(numbers)))
        data = llvm.data_of(context, builder, rows, values[0])
        llvm.store(builder, llvm.at(builder, data, (values[1], len(numbers))), vector)
        return context.get_dummy_value()

    return none(rows, int64, numbers), emit

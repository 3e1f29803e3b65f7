"""Vector operations for compiled code, which LLVM maps to whatever the processor has.

A `Vector` is sixteen `float32` lanes, with arithmetic lane by lane. A plain number stands for
itself in every lane. Comparisons give ones and zeros, and `//` rounds toward zero.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, cast

from llvmlite import ir
from numba import boolean, float32, int64, none, types
from numba.core.cgutils import alloca_once_value, unpack_tuple
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from splendor.engine.compile import llvm
from splendor.engine.compile.jit import Array
from splendor.engine.compile.llvm import BYTE, FLOAT, WORD

LANES = 16
Vector = Any
_KIND = ir.VectorType(llvm.FLOAT, LANES)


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
_define(operator.ge, _comparison(">="))
_define(operator.ne, _comparison("!="))


def _filled(_: Any, number: Any) -> Any:
    return _VECTOR(number), lambda context, builder, _, values: _as_vector(
        context, builder, number, values[0]
    )


filled = cast(Callable[[float], Vector], intrinsic(_filled))
lanes = cast(
    Callable[[], Vector],
    intrinsic(lambda _: (_VECTOR(), lambda *_: _KIND([float(lane) for lane in range(LANES)]))),
)
"""Returns the vector 0, 1, 2 and so on."""
larger = cast(
    Callable[[Vector, Vector], Vector],
    intrinsic(lambda _, this, that: (_VECTOR(this, that), _on_lanes(llvm.maximum))),
)


def _highest(_: Any, vector: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        (rest,) = values
        while (half := rest.type.count // 2) > 0:
            places = (ir.VectorType(llvm.LANE, half)(list(range(n, n + half))) for n in (0, half))
            rest = llvm.maximum(builder, *(builder.shuffle_vector(rest, rest, p) for p in places))
        return builder.extract_element(rest, llvm.LANE(0))

    return float32(vector), emit


highest = cast(Callable[[Vector], float], intrinsic(_highest))


def _has_fma(context: Any) -> bool:
    """Says whether the processor that Numba compiles for has a fused multiply-add instruction."""
    triple, _, features = context.codegen().magic_tuple()
    return not triple.startswith(("x86", "i686")) or bool(
        {"+fma", "+fma4"} & {*features.split(",")}
    )


def _multiply_add(_: Any, this: Any, that: Any, added: Any, exact: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        *terms, is_exact = values
        if _has_fma(context):
            return llvm.call(builder, f"llvm.fma.v{LANES}f32", *terms)
        result = alloca_once_value(builder, builder.fadd(builder.fmul(*terms[:2]), terms[2]))
        with builder.if_then(is_exact, likely=False):
            builder.store(llvm.call(builder, f"llvm.fma.v{LANES}f32", *terms), result)
        return builder.load(result)

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR, boolean), emit


multiply_add = cast(Callable[[Vector, Vector, Vector, bool], Vector], intrinsic(_multiply_add))
"""Returns `this * that + added`, rounded once, as a fused multiply-add (FMA) instruction does.

Without that instruction this is 20 times slower, and so it is rounded twice unless `exact` is set.
"""


def _item(context: Any, builder: Any, numbers: Any, values: Any) -> Any:
    return llvm.at(builder, llvm.data_of(context, builder, numbers, values[0]), (values[1], 1))


def _load(_: Any, numbers: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return llvm.load(builder, _item(context, builder, numbers, values), _KIND)

    return _VECTOR(numbers, int64), emit


def _spread(_: Any, numbers: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        number = builder.load(_item(context, builder, numbers, values))
        return llvm.broadcast(builder, number, LANES)

    return _VECTOR(numbers, int64), emit


def _store(_: Any, numbers: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        llvm.store(builder, _item(context, builder, numbers, values), values[2])
        return context.get_dummy_value()

    return none(numbers, int64, vector), emit


load = cast(Callable[[Array, int], Vector], intrinsic(_load))
"""Returns `numbers[index : index + LANES]`."""
spread = cast(Callable[[Array, int], Vector], intrinsic(_spread))
"""Returns a vector that has `numbers[index]` in every lane."""
store = cast(Callable[[Array, int, Vector], None], intrinsic(_store))


def _nonzero_lanes(_: Any, vector: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        words = builder.bitcast(values[0], ir.VectorType(llvm.LANE, LANES))
        bits = builder.icmp_unsigned("!=", words, words.type(None))
        return builder.zext(builder.bitcast(bits, ir.IntType(LANES)), WORD)

    return int64(vector), emit


def _either(builder: Any, this: Any, that: Any) -> Any:
    words = (builder.bitcast(vector, ir.VectorType(llvm.LANE, LANES)) for vector in (this, that))
    return builder.bitcast(builder.or_(*words), _KIND)


nonzero_lanes = cast(Callable[[Vector], int], intrinsic(_nonzero_lanes))
"""Returns a bit for each lane that is not zero. A lane of `a | b` is zero only if both are."""
_define(operator.or_, _either)


def _place(context: Any, builder: Any, rows: Any, values: Any) -> Any:
    data = llvm.data_of(context, builder, rows, values[0])
    return llvm.at(builder, data, (values[1], rows.shape[1]), (values[2], 1))


def _vector_at(_: Any, rows: Any, row: Any, column: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return llvm.load(builder, _place(context, builder, rows, values), _KIND)

    return _VECTOR(rows, int64, int64), emit


vector_at = cast(Callable[[Array, int, int], Vector], intrinsic(_vector_at))
"""Returns `rows[row, column : column + LANES]`, for an array field of a record."""


def _put_vector(_: Any, rows: Any, row: Any, column: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        llvm.store(builder, _place(context, builder, rows, values), values[3])
        return context.get_dummy_value()

    return none(rows, int64, int64, vector), emit


put_vector = cast(Callable[[Array, int, int, Vector], None], intrinsic(_put_vector))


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
"""Returns a bit for each of `count` cards from `ids[start]`, set if the player can pay for it.

The test is `total(lacking(costs[id], means)) <= gold`.
"""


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
"""Sets `rows[row] = numbers`, for an array field of a record."""

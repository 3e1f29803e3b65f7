"""Shorthands for the LLVM instructions that `simd.py` emits."""

from typing import Any

from llvmlite import ir
from numba.core.cgutils import get_or_insert_function

BYTE, LANE, WORD, FLOAT = ir.IntType(8), ir.IntType(32), ir.IntType(64), ir.FloatType()


def data_of(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def at(builder: Any, data: Any, *steps: tuple[Any, int]) -> Any:
    """Returns the address of `data` plus each index times its stride."""
    for index, stride in steps:
        data = builder.gep(data, [builder.mul(index, WORD(stride))])
    return data


def load(builder: Any, place: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(place, kind.as_pointer()), align=4)


def store(builder: Any, place: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(place, vector.type.as_pointer()), align=4)


def vector_of(builder: Any, values: list[Any]) -> Any:
    vector = ir.Constant(ir.VectorType(values[0].type, len(values)), ir.Undefined)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, LANE(lane))
    return vector


def broadcast(builder: Any, value: Any, lanes: int) -> Any:
    single = vector_of(builder, [value])
    return builder.shuffle_vector(single, single, ir.VectorType(LANE, lanes)(None))


def maximum(builder: Any, this: Any, that: Any) -> Any:
    """Returns the larger value in each lane. It ignores NaN, and so is one instruction."""
    return call(builder, f"llvm.maxnum.v{this.type.count}f32", this, that, flags=("nnan", "nsz"))


def call(builder: Any, name: str, *values: Any, flags: tuple[str, ...] = ()) -> Any:
    kind = ir.FunctionType(values[0].type, [value.type for value in values])
    return builder.call(get_or_insert_function(builder.module, kind, name), values, fastmath=flags)

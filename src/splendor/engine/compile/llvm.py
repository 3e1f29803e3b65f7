"""Shorthands for the LLVM instructions that the other modules of this folder emit."""

from typing import Any

from llvmlite import ir
from numba.core.cgutils import get_or_insert_function

BYTE, LANE, WORD, FLOAT = ir.IntType(8), ir.IntType(32), ir.IntType(64), ir.FloatType()


def is_webassembly(builder: Any) -> bool:
    return bool(builder.module.triple.startswith("wasm"))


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


def split(builder: Any, vector: Any, lanes: int) -> list[Any]:
    """Cuts a vector into parts of this many lanes."""
    return [part_of(builder, vector, first, lanes) for first in range(0, vector.type.count, lanes)]


def part_of(builder: Any, vector: Any, first: int, lanes: int) -> Any:
    places = ir.VectorType(LANE, lanes)([*range(first, first + lanes)])
    return builder.shuffle_vector(vector, vector, places)


def joined(builder: Any, parts: list[Any]) -> Any:
    """Puts equal parts together into one vector. Their number is a power of two."""
    while len(parts) > 1:
        every = [*range(2 * parts[0].type.count)]
        places = ir.VectorType(LANE, len(every))(every)
        parts = [builder.shuffle_vector(*both, places) for both in zip(parts[::2], parts[1::2])]
    return parts[0]


def saturated_bytes(builder: Any, words: Any) -> Any:
    """Narrows sixteen words to bytes, with instructions of WebAssembly. No word becomes zero."""
    parts = split(builder, words, 4)
    for lanes, bits in (8, 16), (16, 8):
        name = f"llvm.wasm.narrow.signed.v{lanes}i{bits}.v{lanes // 2}i{2 * bits}"
        kind = ir.FunctionType(ir.VectorType(ir.IntType(bits), lanes), [parts[0].type] * 2)
        narrow = get_or_insert_function(builder.module, kind, name)
        parts = [builder.call(narrow, pair) for pair in zip(parts[::2], parts[1::2])]
    return parts[0]


def maximum(builder: Any, this: Any, that: Any) -> Any:
    """Returns the larger value in each lane. It ignores NaN, and so is one instruction."""
    if is_webassembly(builder):  # Only this form becomes the quick `pmax`.
        return builder.select(builder.fcmp_ordered("<", this, that), that, this)
    return call(builder, f"llvm.maxnum.v{this.type.count}f32", this, that, flags=("nnan", "nsz"))


def minimum(builder: Any, this: Any, that: Any) -> Any:
    """Returns the smaller value in each lane, in the same way."""
    if is_webassembly(builder):
        return builder.select(builder.fcmp_ordered("<", that, this), that, this)
    return call(builder, f"llvm.minnum.v{this.type.count}f32", this, that, flags=("nnan", "nsz"))


def interleaved(builder: Any, vectors: list[Any]) -> Any:
    """Returns the first lane of each vector, then the second of each, and so on, in one vector.

    The number of vectors is a power of two.
    """
    lanes = vectors[0].type.count
    zipped = [lane // 2 + lane % 2 * lanes for lane in range(2 * lanes)]
    halves = [ir.VectorType(LANE, lanes)(part) for part in (zipped[:lanes], zipped[lanes:])]
    for _ in range(len(vectors).bit_length() - 1):
        pairs = zip(vectors, vectors[len(vectors) // 2 :])
        vectors = [builder.shuffle_vector(*pair, half) for pair in pairs for half in halves]
    return joined(builder, vectors)


def emulated_fma(builder: Any, *terms: Any) -> Any:
    """Returns `a * b + c` for vectors of floats, rounded once, without an instruction for that.

    As doubles, the product is exact. If the sum is not, it is rounded to the neighbour whose last
    bit is odd. That is never halfway between two floats, so the second rounding cannot go wrong.
    """
    lanes = terms[0].type.count
    doubles, words = ir.VectorType(ir.DoubleType(), lanes), ir.VectorType(WORD, lanes)
    a, b, c = (builder.fpext(term, doubles) for term in terms)
    product = builder.fmul(a, b)
    total = builder.fadd(product, c)
    of_c = builder.fsub(total, product)  # Knuth's TwoSum finds the exact error of the sum.
    error = builder.fadd(builder.fsub(product, builder.fsub(total, of_c)), builder.fsub(c, of_c))
    outward = builder.fmul(error, total)
    too_far, too_near = (builder.fcmp_ordered(sign, outward, doubles(None)) for sign in "<>")
    truncated = builder.add(builder.bitcast(total, words), builder.sext(too_far, words))
    odd = builder.or_(truncated, builder.zext(builder.or_(too_far, too_near), words))
    return _as_floats(builder, builder.bitcast(odd, doubles))


def _as_floats(builder: Any, doubles: Any) -> Any:
    floats = ir.VectorType(FLOAT, doubles.type.count)
    if not is_webassembly(builder):
        return builder.fptrunc(doubles, floats)
    # LLVM would convert lane by lane. It converts a pair at once only if zeros are to follow it.
    two, four, parts = ir.VectorType(FLOAT, 2), ir.VectorType(LANE, 4), []
    for pair in split(builder, doubles, 2):
        padded = builder.shuffle_vector(builder.fptrunc(pair, two), two(None), four([0, 1, 2, 3]))
        parts.append(builder.bitcast(padded, ir.VectorType(BYTE, 16)))
    kind = ir.FunctionType(parts[0].type, [parts[0].type] * 2 + [LANE] * 16)
    shuffle = get_or_insert_function(builder.module, kind, "llvm.wasm.shuffle")
    lower_halves = [LANE(byte) for byte in (*range(8), *range(16, 24))]
    parts = [builder.call(shuffle, [*both, *lower_halves]) for both in zip(parts[::2], parts[1::2])]
    return builder.bitcast(joined(builder, parts), floats)


def call(
    builder: Any, name: str, *values: Any, flags: tuple[str, ...] = (), returns: Any = None
) -> Any:
    """Calls one of LLVM's functions. By default its result has the type of the first value."""
    kind = ir.FunctionType(
        values[0].type if returns is None else returns, [value.type for value in values]
    )
    return builder.call(get_or_insert_function(builder.module, kind, name), values, fastmath=flags)

"""Writes functions of vector instructions and turns them into machine code, without Numba.

Numba compiles the engine once, for networks of every shape. Code that is written here for one shape
has all its sizes and places as constants, and takes a fraction of a second to compile.
"""

import gzip
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any

from llvmlite import binding, ir
from numba.core.registry import cpu_target
from numpy._core._multiarray_umath import __cpu_features__  # type: ignore[import-not-found]

from splendor.engine.compile import llvm
from splendor.engine.compile.cache import compiled_folder, taking_turns
from splendor.engine.compile.dot_products import add_dot_products
from splendor.engine.compile.intrinsics import ASSEMBLED
from splendor.engine.compile.lanes import LANES
from splendor.engine.compile.llvm import BYTE, FLOAT, LANE, WORD
from splendor.files import write_atomically

Value = Any
"""A number, an address or a vector in the function that is being written."""

_FLOATS, _INTEGERS = ir.VectorType(FLOAT, LANES), ir.VectorType(LANE, LANES)
_ENGINES = dict[str, Any]()


class Function:
    """A function of the addresses `memory` and `weights`, and of a number, `seats`.

    An address counts in steps of four bytes. A vector has a float or an integer in each lane.
    """

    def __init__(self, module: Any, name: str, features: set[str]) -> None:
        function = ir.Function(module, ASSEMBLED, name)
        self.memory, self.weights, self.seats = function.args
        self.builder, self._features = ir.IRBuilder(function.append_basic_block()), features
        self.totals_that_fit = 16 if "+avx512f" in features else 5
        """The registers can hold this many vectors, beside the factors of a product."""

    def repeat(
        self, times: Value | int, body: Callable[..., Any], carried: Sequence[Value] = ()
    ) -> list[Value]:
        """Writes a loop that runs at least once, and returns the values that it carried.

        `body` gets the number of the round and the carried values, and returns their next values.
        """
        if times == 1:
            return [*(body(WORD(0), *carried) or ())]
        builder, starts = self.builder, [WORD(0), *carried]
        before, loop, after = builder.block, *(builder.append_basic_block() for _ in range(2))
        builder.branch(loop)
        builder.position_at_end(loop)
        values = [builder.phi(start.type) for start in starts]
        ends = [*(body(*values) or ())]
        number = builder.add(values[0], WORD(1))
        for value, start, end in zip(values, starts, [number, *ends], strict=True):
            value.add_incoming(start, before)
            value.add_incoming(end, builder.block)
        limit = WORD(times) if isinstance(times, int) else times
        builder.cbranch(builder.icmp_signed("<", number, limit), loop, after)
        builder.position_at_end(after)
        return ends

    def at(self, address: Value, offset: int, *steps: tuple[Value, int]) -> Value:
        """Returns the address plus the offset, plus each number times its stride."""
        address = llvm.at(self.builder, address, *steps)
        return self.builder.gep(address, [WORD(offset)]) if offset else address

    def filled(self, number: float) -> Value:
        return _FLOATS([number] * LANES)

    def fraction(self, above: Value, below: Value) -> Value:
        """Returns a vector that has the quotient of two integers in every lane."""
        above, below = (self.builder.sitofp(number, FLOAT) for number in (above, below))
        return llvm.broadcast(self.builder, self.builder.fdiv(above, below), LANES)

    def load(self, address: Value, offset: int = 0) -> Value:
        return llvm.load(self.builder, self.at(address, offset), _FLOATS)

    def spread(self, address: Value, offset: int = 0) -> Value:
        """Returns a vector that has the four bytes at this place in every lane."""
        return llvm.broadcast(self.builder, self.builder.load(self.at(address, offset)), LANES)

    def store(self, address: Value, vector: Value) -> None:
        llvm.store(self.builder, address, vector)

    def store_bytes(self, address: Value, vector: Value) -> None:
        """Stores only the lowest byte of each lane."""
        integers = self.builder.bitcast(vector, _INTEGERS)
        self.store(address, self.builder.trunc(integers, ir.VectorType(BYTE, LANES)))

    def larger(self, this: Value, that: Value) -> Value:
        return llvm.maximum(self.builder, this, that)

    def smaller(self, this: Value, that: Value) -> Value:
        return llvm.minimum(self.builder, this, that)

    def multiply_add(self, this: Value, that: Value, total: Value) -> Value:
        return llvm.call(self.builder, f"llvm.fma.v{LANES}f32", this, that, total)

    def no_integers(self) -> Value:
        return _INTEGERS(None)

    def dot_add(self, activations: Value, weights: Value, total: Value) -> Value:
        """Adds the dot product of each lane's four bytes in both vectors to a total of integers."""
        factors = (self.builder.bitcast(vector, _INTEGERS) for vector in (activations, weights))
        return add_dot_products(self.builder, self._features, *factors, total)

    def as_floats(self, integers: Value) -> Value:
        return self.builder.sitofp(integers, _FLOATS)


def assemble(name: str, *writers: Callable[[Function], None]) -> list[int]:
    """Returns the addresses of the functions that these write, for `jit.call_assembled`.

    The code is kept under its name, both for the life of the process and in the cache folder.
    """
    if name not in _ENGINES:
        with taking_turns("networks"):
            if name not in _ENGINES:  # Another thread may have made it while this one waited.
                _ENGINES.setdefault(name, _engine_with(name, writers))
    return [_ENGINES[name].get_function_address(f"part{n}") for n in range(len(writers))]


def _target() -> tuple[str, str, str]:
    """Returns the triple, the name and the features of the processor that Numba compiles for."""
    triple, processor, features = cpu_target.target_context.codegen().magic_tuple()
    if __cpu_features__["ASIMDDP"]:  # LLVM does not always report ARM's dot products.
        features = f"{features},+dotprod".lstrip(",")
    return triple, processor, features


def _engine_with(name: str, writers: Sequence[Callable[[Function], None]]) -> Any:
    triple, processor, features = target = _target()
    key = sha256(repr((name, target, binding.llvm_version_info)).encode()).hexdigest()
    file = compiled_folder() / f"assembled-{key[:16]}.gz"
    module, stored = ir.Module(), None
    module.triple = triple
    with suppress(OSError, EOFError, zlib.error):
        stored = gzip.decompress(file.read_bytes()) or None  # This also checks for damage.
    for number, write in enumerate(() if stored else writers):
        write(function := Function(module, f"part{number}", {*features.split(",")}))
        function.builder.ret_void()

    def save(_: Any, code: bytes) -> None:
        with suppress(OSError):
            write_atomically(file, gzip.compress(code))

    machine = binding.Target.from_triple(triple).create_target_machine(
        processor, features, jit=True
    )
    engine = binding.create_mcjit_compiler(binding.parse_assembly(str(module)), machine)
    engine.set_object_cache(save, lambda _: stored)
    engine.finalize_object()
    return engine

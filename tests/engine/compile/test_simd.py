"""The engine's vectors, compiled for this processor and for one without FMA."""

import os
import subprocess
import sys
from fractions import Fraction
from itertools import product

import numba
import numpy as np
from numba.extending import intrinsic

from splendor.engine.compile import llvm, simd

CHECKS = """
import numba, numpy as np
from splendor.engine.compile import simd as v

numbers = np.random.default_rng(1).normal(size=7 * 16).astype("f4")
numbers[[3, 5, 16 + 5, 16 + 6]] = 0
x, y, z, *results = numbers.reshape(7, 16)

@numba.njit
def work(numbers):
    x, y = v.load(numbers, 0), v.load(numbers, 16)
    v.store(numbers, 48, v.multiply_add(x, y, v.load(numbers, 32)))
    v.store(numbers, 64, v.larger(2 - x, 1.5) * (x >= 0) + v.lanes() // 3 / 2)
    v.store(numbers, 80, v.filled(v.highest(x)) * (v.lanes() != 4))
    v.store(numbers, 96, v.spread(numbers, 2))
    return v.nonzero_lanes(x)

lanes = np.arange(16)
expected = x * y + z, np.maximum(2 - x, 1.5) * (x >= 0) + lanes // 3 / 2, x.max() * (lanes != 4)
assert work(numbers) == 0xFFFF ^ 1 << 3 ^ 1 << 5
assert np.allclose(results, [*expected, np.full(16, x[2])], atol=1e-5)
assert (results[0] != expected[0]).any()
print(results[0].tobytes().hex())
"""


def test_they_agree_with_numpy_and_fused_sums_have_the_same_bits_on_any_processor(capsys):
    generic = os.environ | {"NUMBA_CPU_NAME": "generic"}
    without_fma = subprocess.check_output([sys.executable, "-c", CHECKS], env=generic, text=True)
    exec(CHECKS, {})
    assert capsys.readouterr().out == without_fma


@intrinsic
def emulated_fma(_, a, b, c):
    return a(a, b, c), lambda _, builder, __, terms: llvm.emulated_fma(builder, *terms)


@numba.njit
def emulate(a, b, c, out):
    for at in range(0, len(out), simd.LANES):
        simd.store(out, at, emulated_fma(simd.load(a, at), simd.load(b, at), simd.load(c, at)))


def rounded_once(a, b, c):
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    last_bit = Fraction(2) ** -149
    while abs(exact) >= 2**24 * last_bit:
        last_bit *= 2
    return float(round(exact / last_bit) * last_bit)  # A tie goes to the even neighbour.


def test_the_emulated_fma_rounds_once_even_near_halfway_and_below_the_normal_floats():
    # These products are 1, and just above and below it by less than a double can add to a sum.
    factors = [(1, 1), (641 / 512, 6700417 / 2**23), (1 + 2**-23, 1 - 2**-23), (0, 1)]
    # Each of these sums has a last bit that is twice the square of its scale.
    sums = [(2**-12, 1 + n * 2**-23) for n in (0, 1, 2, 2**23 - 1)]
    sums += [
        (2**-75, n * 2**-149) for n in (0, 1, 2, 2**22, 2**22 + 1, 2**23 - 1, 2**23, 2**23 + 1)
    ]
    cases = [
        (a * scale * sign, b * scale, c * other_sign)
        for (a, b), (scale, c), sign, other_sign in product(factors, sums, (1, -1), (1, -1))
    ]
    rng = np.random.default_rng(1)
    random = rng.normal(size=(320, 3)) * 2.0 ** rng.integers(-30, 30, (320, 3))
    terms = np.concatenate([cases, random]).astype(np.float32)
    expected = np.array([rounded_once(*case) for case in terms.tolist()], np.float32)
    a, b, c = terms.T.copy()
    assert (expected != (a.astype(float) * b + c).astype(np.float32)).sum() >= 20
    for order in (np.arange(len(a)), rng.permutation(len(a))):
        out = np.zeros_like(a)
        emulate(a[order], b[order], c[order], out)
        assert out.tolist() == expected[order].tolist()

"""The engine's vectors, compiled for this processor and for one without FMA."""

import os
import subprocess
import sys

CHECKS = """
import numba, numpy as np
from splendor.engine.compile import simd as v

numbers = np.random.default_rng(1).normal(size=7 * 16).astype("f4")
numbers[[3, 5, 16 + 5, 16 + 6]] = 0
x, y, z, *results = numbers.reshape(7, 16)

@numba.njit
def work(numbers, exact):
    x, y = v.load(numbers, 0), v.load(numbers, 16)
    v.store(numbers, 48, v.multiply_add(x, y, v.load(numbers, 32), exact))
    v.store(numbers, 64, v.larger(2 - x, 1.5) * (x >= 0) + v.lanes() // 3 / 2)
    v.store(numbers, 80, v.filled(v.highest(x)) * (v.lanes() != 4))
    v.store(numbers, 96, v.spread(numbers, 2))
    return v.nonzero_lanes(x | y)

lanes = np.arange(16)
expected = x * y + z, np.maximum(2 - x, 1.5) * (x >= 0) + lanes // 3 / 2, x.max() * (lanes != 4)
for exact in (True, False):
    assert work(numbers, exact) == 0xFFFF ^ 1 << 5
    assert np.allclose(results, [*expected, np.full(16, x[2])], atol=1e-5)
    print(results[0].tobytes().hex())
"""


def test_they_agree_with_numpy_and_exact_sums_have_the_same_bits_on_any_processor(capsys):
    generic = os.environ | {"NUMBA_CPU_NAME": "generic"}
    without_fma = subprocess.check_output([sys.executable, "-c", CHECKS], env=generic, text=True)
    exec(CHECKS, {})
    (exact, quick), (fused, _) = without_fma.split(), capsys.readouterr().out.split()
    assert fused == exact != quick

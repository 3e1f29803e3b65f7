"""The network's products, compiled for this processor and for one without FMA."""

import os
import subprocess
import sys

PRODUCT = """
import numba, numpy as np
from splendor.engine.compile.simd import put_product

shapes = {"out": (15, 32), "left": (15, 26), "right": (26, 32)}
(data,) = np.zeros(1, [(name, "f4", shape) for name, shape in shapes.items()])
for name in ("left", "right"):
    data[name] = np.random.default_rng(1).normal(size=shapes[name])
multiply = numba.njit(lambda data, exact: put_product(data.out, data.left, data.right, exact))
for exact in (True, False):
    multiply(data, exact)
    assert np.allclose(data["out"], data["left"] @ data["right"], atol=1e-4)
    print(data["out"].tobytes().hex())
"""


def products(**settings):
    command = [sys.executable, "-c", PRODUCT]
    return subprocess.check_output(command, env=os.environ | settings).split()


def test_exact_products_have_the_same_bits_on_any_processor():
    assert products(NUMBA_CPU_NAME="generic")[0] == products()[0]

"""The network's layers and vectors, compiled for this processor and for one without FMA."""

import os
import subprocess
import sys

CHECKS = """
import numba, numpy as np
from splendor.engine.compile import simd as v
from splendor.engine.compile.products import put_relu

shapes = {"out": (15, 32), "row": (1, 32), "turned": (5, 15), "few": (5, 32), "lanes": (3, 16)}
shapes |= {"odd": (15, 26), "by_odd": (26, 32), "sparse": (15, 96), "by_sparse": (96, 32)}
(d,) = np.zeros(1, [(name, "f4", shape) for name, shape in shapes.items()])
rng = np.random.default_rng(1)
for name, shape in shapes.items():
    d[name] = rng.normal(size=shape)
d["sparse"] *= rng.random((15, 96)) < 0.1
d["sparse"][10:] = 0

@numba.njit
def work(d, exact):
    put_relu(d.out, ((d.odd, d.by_odd), (d.sparse, d.by_sparse), (d.turned, d.few), d.row), exact)
    x = v.vector_at(d.lanes, 0, 0)
    v.put_vector(d.lanes, 1, 0, v.larger(2 - x, 1.5) * (x >= 0) + v.lanes() // 3 / 2)
    v.put_vector(d.lanes, 2, 0, v.filled(v.highest(x)) * (v.lanes() != 4))

total = d["odd"] @ d["by_odd"] + d["sparse"] @ d["by_sparse"] + d["turned"].T @ d["few"] + d["row"]
x, lanes = d["lanes"][0], np.arange(16)
for exact in (True, False):
    work(d, exact)
    assert np.allclose(d["out"], total.clip(min=0), atol=1e-4)
    assert np.allclose(d["lanes"][1], np.maximum(2 - x, 1.5) * (x >= 0) + lanes // 3 / 2)
    assert np.allclose(d["lanes"][2], x.max() * (lanes != 4))
    print(d["out"].tobytes().hex())
"""


def test_they_agree_with_numpy_and_exact_layers_have_the_same_bits_on_any_processor(capsys):
    generic = os.environ | {"NUMBA_CPU_NAME": "generic"}
    without_fma = subprocess.check_output([sys.executable, "-c", CHECKS], env=generic, text=True)
    exec(CHECKS, {})
    assert capsys.readouterr().out.split()[0] == without_fma.split()[0]

"""The width of a vector, which `simd.py` and its `intrinsics.py` share."""

LANES = 16

"""Maths that gives the same bits on every machine, which the system's library does not promise."""

from splendor.engine.compile.jit import kernel


@kernel
def exp(x: float) -> float:
    small = min(40.0, max(-40.0, x)) / 64
    grown = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24))))
    for _ in range(6):
        grown *= grown
    return grown

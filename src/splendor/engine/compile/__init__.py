"""Numba's decorators, the cache of compiled code, and vector instructions."""

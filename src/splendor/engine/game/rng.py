"""Random numbers from SplitMix64. The caller holds the generator's state."""

import numpy as np

from splendor.engine.compile.jit import Array, count_bits, kernel
from splendor.engine.game.legal import Actions

Rng = Array
_STRIDE, _MIX, _REMIX = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))
_SET_BITS = np.array(
    [sorted(range(8), key=lambda bit: ~byte >> bit & 1) for byte in range(256)], np.uint8
)


def new_rng(seed: int) -> Rng:
    return np.array([seed % 2**64], np.uint64)


@kernel
def scramble(word: int | np.uint64) -> int:
    """Applies the output function of SplitMix64."""
    mixed = np.uint64(word)
    mixed = (mixed ^ mixed >> np.uint64(30)) * _MIX
    mixed = (mixed ^ mixed >> np.uint64(27)) * _REMIX
    return int(np.int64(mixed ^ mixed >> np.uint64(31)))


@kernel
def next_word(rng: Rng) -> int:
    rng[0] += _STRIDE
    return scramble(rng[0])


@kernel
def below(rng: Rng, bound: int) -> int:
    return (next_word(rng) & 0xFFFFFFFF) * bound >> 32


@kernel
def any_action(rng: Rng, actions: Actions) -> int:
    """Returns one of a set of actions, chosen uniformly."""
    first, bits, second, more = actions
    rank = below(rng, count_bits(bits) + count_bits(more))
    if more and rank >= count_bits(bits):
        first, bits, rank = second, more, rank - count_bits(bits)
    return first + _set_bit(bits, rank)


@kernel
def _set_bit(bits: int, rank: int) -> int:
    """Returns the index of the set bit that has `rank` others below it. It needs no branch."""
    start = 0
    for width in range(8, 64, 8):
        start += 8 * (count_bits(bits & (1 << width) - 1) <= rank)
    rank -= count_bits(bits & (1 << start) - 1)
    return start + int(_SET_BITS[bits >> start & 0xFF, rank & 7])

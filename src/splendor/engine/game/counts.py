"""Packs a count for each colour into one integer, a byte each: diamonds lowest, gold highest.

Such counts add and subtract as plain integers. The bit tricks for other operations are all here.
"""

from collections.abc import Iterable

from splendor.engine.compile.jit import kernel
from splendor.rules.pieces import COLOURS, GOLD, Tokens

Counts = int

EACH = 0x01_01_01_01_01_01
EACH_GEM = 0x01_01_01_01_01
_GUARDS = 0x80 * EACH
_GUARDS_TO_BITS = sum(1 << 40 - 7 * colour for colour in COLOURS)


def pack_counts(tokens: Iterable[int]) -> Counts:
    return int.from_bytes(bytes(tokens), "little")


def unpack_counts(counts: Counts) -> Tokens:
    return tuple(int(counts).to_bytes(len(COLOURS), "little"))


@kernel
def one(colour: int) -> Counts:
    return 1 << 8 * colour


@kernel
def count(counts: Counts, colour: int) -> int:
    return counts >> 8 * colour & 0xFF


@kernel
def gold_in(counts: Counts) -> int:
    return counts >> 8 * GOLD


@kernel
def total(counts: Counts) -> int:
    return counts * EACH >> 8 * GOLD & 0xFF  # The product's gold byte is the sum of all six.


@kernel
def lacking(needed: Counts, held: Counts) -> Counts:
    """Returns what is still needed of each colour. A surplus in one does not help another."""
    difference = (needed | _GUARDS) - held
    unborrowed = difference & _GUARDS
    return difference & unborrowed - (unborrowed >> 7)


@kernel
def colours_with(counts: Counts, least: int) -> int:
    """Returns a bit for each colour that has at least this many."""
    enough = (counts | _GUARDS) - least * EACH & _GUARDS
    return (enough >> 7) * _GUARDS_TO_BITS >> 40 & 0b111111


@kernel
def largest(counts: Counts) -> int:
    """Returns the count of the most plentiful gem."""
    most = 0
    for gem in range(GOLD):
        most = max(most, count(counts, gem))
    return most

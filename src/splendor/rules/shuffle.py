"""A shuffle that gives the same order on every platform and in every release."""

from collections.abc import Callable, Iterable

_MASK = (1 << 64) - 1


class SplitMix64:
    """The SplitMix64 generator. Seeds are taken modulo 2**64."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def next(self) -> int:
        self._state = z = (self._state + 0x9E3779B97F4A7C15) & _MASK
        z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ z >> 27) * 0x94D049BB133111EB) & _MASK
        return z ^ z >> 31

    def below(self, bound: int) -> int:
        return self.next() % bound  # The bias is under one part in 10**17 for a deck.


def shuffled(items: Iterable[int], below: Callable[[int], int]) -> tuple[int, ...]:
    """Fisher-Yates, from the last place down; `below(n)` draws a number from 0 to n - 1."""
    order = list(items)
    for place in range(len(order) - 1, 0, -1):
        other = below(place + 1)
        order[place], order[other] = order[other], order[place]
    return tuple(order)

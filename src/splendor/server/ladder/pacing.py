"""Spaces out the moves of ladder games, so that people's tables never wait for them."""

import asyncio
import time

SHORTEST_GAP_SECONDS = 0.001
LONGEST_GAP_SECONDS = 0.5
_TIMER_ERROR_SECONDS = 0.002
_BACKING_OFF = 4


class Pacer:
    """Lets one move of all ladder games go ahead at a time, with a gap before each.

    A timer that fires late shows that the event loop or the whole computer is busy. The next gap is
    then longer by several times that delay.
    """

    def __init__(self) -> None:
        self._lock, self._gap = asyncio.Lock(), SHORTEST_GAP_SECONDS

    async def wait(self) -> None:
        async with self._lock:
            due = time.perf_counter() + self._gap
            await asyncio.sleep(self._gap)
            self._gap = gap_after(time.perf_counter() - due)


def gap_after(delay: float) -> float:
    extra = _BACKING_OFF * max(0, delay - _TIMER_ERROR_SECONDS)
    return min(LONGEST_GAP_SECONDS, SHORTEST_GAP_SECONDS + extra)

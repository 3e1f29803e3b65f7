"""How much anyone may ask for. Each limit lies well above real play."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

LONGEST_NAME = 32
LONGEST_GAME = 1_000
"""In turns. Taking and returning can go on for ever, and a table's log with it."""
MOST_SEEN_DEALS = 1_000_000
LARGEST_BODY = 100_000
LARGEST_HEAD = 64_000
MOST_PIPELINED = 16
LARGEST_SOCKET_MESSAGE = 1_000


class Rate(NamedTuple):
    per_second: float
    burst: int


SOCKET_BYTES = Rate(2_000, 32_000)


class Limits(NamedTuple):
    visitor_requests: Rate = Rate(100, 1_000)
    address_requests: Rate = Rate(500, 5_000)
    address_new_tables: Rate = Rate(2, 1_000)
    socket_messages: Rate = Rate(10, 100)
    visitor_tables: int = 5_000
    server_tables: int = 200_000
    table_watchers: int = 200
    address_sockets: int = 2_000
    server_sockets: int = 5_000
    idle_seconds: float = 60
    """How long a table that nobody looks at stays in memory."""
    steps_in_memory: int = 50_000
    """Of all tables together. Above it, those that nobody looks at leave early."""


class Throttle:
    """A token bucket for each key. The keys heard from longest ago are forgotten."""

    _MOST_KEYS = 20_000

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, key: str = "", cost: int = 1) -> bool:
        now, (per_second, burst) = self._clock(), self._rate
        tokens, then = self._buckets.pop(key, (burst, now))
        tokens = min(burst, tokens + (now - then) * per_second)
        allowed = tokens >= cost
        self._buckets[key] = (tokens - cost * allowed, now)
        if len(self._buckets) > self._MOST_KEYS:
            self._buckets.popitem(last=False)
        return allowed

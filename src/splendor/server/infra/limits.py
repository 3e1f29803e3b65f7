"""How much anyone may ask for. Each limit lies well above real play."""

import time
from collections.abc import Callable
from typing import NamedTuple

from cachetools import LRUCache

LONGEST_NAME = 32
LONGEST_GAME = 1_000
"""In turns. Taking and returning can go on for ever, and a table's log with it."""
MOST_EVENTS = 20_000
"""At one table. Past it, its game can only be played on, resigned or deleted."""
MOST_HANDOVERS = 100
"""Of seats in one game. Each is a line of its record."""
MOST_DEVICES = 20
MOST_ENTRANTS = 64
MOST_LEAGUES = 200
"""Of one player."""
MOST_SEEN_DEALS = 1_000_000
LARGEST_BODY = 100_000
MOST_LARGE_BODIES = 4
"""Saved pages that are in memory at once."""
LARGEST_HEAD = 64_000
LARGEST_SOCKET_MESSAGE = 1_000


class Rate(NamedTuple):
    per_second: float
    burst: int


SOCKET_BYTES = Rate(20_000, 200_000)


class Limits(NamedTuple):
    visitor_requests: Rate = Rate(100, 1_000)
    address_requests: Rate = Rate(500, 5_000)
    address_new_tables: Rate = Rate(2, 1_000)
    address_club_changes: Rate = Rate(1, 500)
    """New names, keys and leagues, and the like."""
    address_wrong_keys: Rate = Rate(0.1, 10)
    socket_messages: Rate = Rate(10, 100)
    """Those that play no move. One that does counts as a request."""
    visitor_tables: int = 5_000
    server_tables: int = 200_000
    table_watchers: int = 200
    address_sockets: int = 2_000
    server_sockets: int = 5_000
    idle_seconds: float = 60
    """How long a table that nobody looks at stays in memory."""
    quiet_seconds: float = 10
    """How long no table must have changed, before games are reviewed unasked."""
    steps_in_memory: int = 10_000
    """Of the tables that nobody looks at. Above it, they leave early."""


class Bucket:
    """A token bucket."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._tokens, self._filled = float(rate.burst), clock()

    def allows(self, cost: int = 1) -> bool:
        now, (per_second, burst) = self._clock(), self._rate
        tokens = min(burst, self._tokens + (now - self._filled) * per_second)
        allowed = tokens >= cost
        self._tokens, self._filled = tokens - cost * allowed, now
        return allowed


class Throttle:
    """A token bucket for each key. The keys heard from longest ago are forgotten."""

    _MOST_KEYS = 20_000

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._buckets: LRUCache[str, Bucket] = LRUCache(self._MOST_KEYS)

    def allows(self, key: str, cost: int = 1) -> bool:
        try:
            bucket = self._buckets[key]
        except KeyError:
            bucket = self._buckets[key] = Bucket(self._rate, self._clock)
        return bucket.allows(cost)

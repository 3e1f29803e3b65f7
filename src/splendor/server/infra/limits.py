"""The limits of size, number and rate. Each is set well above what real play needs."""

import time
from collections.abc import Callable
from typing import NamedTuple

from cachetools import LRUCache

from splendor.messages import Message
from splendor.server.infra.errors import TooMany

LONGEST_NAME = 32
LONGEST_REASON = 300
"""The host may give this many characters as the reason for a ruling or a suspension."""
LONGEST_GAME = 1_000
"""A game is stopped after this many turns, since players could take and return gems for ever."""
MOST_EVENTS = 20_000
"""Once a table has this many events, its game can only be played on, resigned or deleted."""
MOST_HANDOVERS = 100
"""The seats of one game may change hands this often. Each change adds a line to its record."""
MOST_DEVICES = 20
MOST_ALIASES = 20
"""A player may have this many names in imported games."""
MOST_ENTRANTS = 64
MOST_LEAGUES = 200
"""One player may be in this many leagues."""
MOST_SEEN_DEALS = 1_000_000
LARGEST_BODY = 100_000
MOST_LARGE_BODIES = 4
"""This many uploads that are larger than `LARGEST_BODY` may be in memory at once."""
LARGEST_HEAD = 64_000
LARGEST_SOCKET_MESSAGE = 1_000
PING_SECONDS = 2.0
PONG_SECONDS = 2.75
"""A socket is dropped if it takes longer to answer a ping, so a dead one is found within 5 s."""


class Rate(NamedTuple):
    per_second: float
    burst: int


SOCKET_BYTES = Rate(20_000, 200_000)


class Limits(NamedTuple):
    visitor_requests: Rate = Rate(100, 1_000)
    address_requests: Rate = Rate(500, 5_000)
    address_new_tables: Rate = Rate(2, 1_000)
    address_imports: Rate = Rate(10, 20_000)
    """This limits the files that are read into libraries, each file of a ZIP included."""
    address_club_changes: Rate = Rate(1, 500)
    """This limits the storing of anything but tables, such as names, keys and leagues."""
    address_wrong_keys: Rate = Rate(0.1, 10)
    socket_messages: Rate = Rate(10, 100)
    """This limits the messages that play no move. A move counts as a request."""
    visitor_tables: int = 5_000
    server_tables: int = 200_000
    visitor_bots: int = 40
    server_bots: int = 300
    ladder_games: int = 50
    """This many ladder games are played at once."""
    bot_tables: int = 60
    """One connected bot may have this many new games with people under way."""
    address_bot_tables: int = 40
    visitor_bot_tables: int = 10
    table_watchers: int = 200
    address_sockets: int = 2_000
    server_sockets: int = 5_000
    idle_seconds: float = 60
    """An unused table is dropped from memory after this long, or sooner if memory is short."""
    quiet_seconds: float = 10
    """Games are reviewed in the background once no table has changed for this long."""
    steps_in_memory: int = 10_000
    """Tables that nobody looks at leave memory early if together they hold more steps than this."""


class Bucket:
    """A token bucket allows a burst of actions at once, and after that a steady rate."""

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
    """Keeps a token bucket for each key, and forgets the keys that were used longest ago."""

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


class RequestLimits:
    """Limits the rate of HTTP requests and of moves on sockets, by visitor and by address."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._by_address = Throttle(limits.address_requests)
        self._by_visitor = Throttle(limits.visitor_requests)

    def admit(self, visitor: str | None, address: str) -> None:
        # The visitor is checked first, so that one who floods does not use up the address's share.
        is_flooding = visitor is not None and not self._by_visitor.allows(visitor)
        if is_flooding or not self._by_address.allows(address):
            raise TooMany(Message("server.too_many_requests"))

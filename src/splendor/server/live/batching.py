"""On a busy server, commands wait a moment for others and run together.

Together they share one sync of the disk and warm processor caches, which makes each cheaper.
"""

import asyncio
import math
import time
from collections import deque

LONGEST_WAIT_SECONDS = 0.05
_FULL_BATCH = 6
_BUSY_COMMANDS, _BUSY_SECONDS = 8, 0.4
"""With fewer than these, a command would wait alone."""


class Batcher:
    def __init__(self) -> None:
        self._recent = deque([-math.inf], maxlen=_BUSY_COMMANDS)
        self._waiting: list[asyncio.Future[None]] = []

    async def wait(self, table_changed: float) -> None:
        """A table that changed just now goes on at once: it is in mid-turn, or has a program."""
        now = time.monotonic()
        if now - table_changed < _BUSY_SECONDS:
            return
        self._recent.append(now)
        if now - self._recent[0] > _BUSY_SECONDS:
            return
        loop = asyncio.get_running_loop()
        if not self._waiting:
            self._timer = loop.call_later(LONGEST_WAIT_SECONDS, self._release)
        self._waiting.append(released := loop.create_future())
        if len(self._waiting) == _FULL_BATCH:
            self._timer.cancel()
            self._release()
        await released

    def _release(self) -> None:
        waiting, self._waiting = self._waiting, []
        for command in waiting:
            if not command.cancelled():
                command.set_result(None)

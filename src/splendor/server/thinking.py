"""Bots' moves, found off the event loop and a few at a time."""

import asyncio
import logging
import os
from concurrent.futures import ThreadPoolExecutor

from splendor.bots import make_bot
from splendor.rules.moves import Move
from splendor.rules.view import View

_log = logging.getLogger(__name__)


def choose(bot: str, view: View) -> Move:
    """All that the server knows of bots. It runs on a thread of the pool."""
    return make_bot(bot).choose(view)


class Thinkers:
    def __init__(self, pace: float) -> None:
        self._pace = pace
        spare_cores = (os.cpu_count() or 2) - 1  # One is the event loop's.
        self._pool = ThreadPoolExecutor(max(1, min(4, spare_cores)), "bot")

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def move(self, bot: str, view: View) -> Move:
        """No sooner than people can follow. Thinking counts toward the pause."""
        thought = asyncio.get_running_loop().run_in_executor(self._pool, _surely_choose, bot, view)
        pause = asyncio.sleep(self._pace if view.step == "action" else self._pace / 2)
        move, _ = await asyncio.gather(thought, pause)
        return move


def _surely_choose(bot: str, view: View) -> Move:
    """A broken bot must not hold a table up for ever."""
    legal = view.legal_moves()
    try:
        return legal[legal.index(choose(bot, view))]
    except Exception as error:
        _log.error("The bot %s failed (%r), so any legal move is played for it.", bot, error)
        return legal[-1]

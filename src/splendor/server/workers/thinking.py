"""Bots' moves, found off the event loop and a few at a time."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Mapping
from concurrent.futures import ThreadPoolExecutor

from splendor.bots import NAMES, make_bot
from splendor.bots.ladder import needs_engine
from splendor.bots.outside import OutsideBot
from splendor.bots.process import Fault
from splendor.bots.protocol import Terms
from splendor.bots.specs import Spec
from splendor.rules.moves import Move
from splendor.rules.view import View
from splendor.server.tables.playing import STAND_IN
from splendor.server.tables.table import Table
from splendor.server.workers.compiling import compile_and_load

OUTSIDE_SECONDS = 1.0

_log = logging.getLogger(__name__)


def choose(spec: Spec, view: View) -> Move:
    """A built-in bot's move. It runs on a thread of a pool."""
    return make_bot(spec.name, seconds=spec.seconds, simulations=spec.simulations).choose(view)


class Thinkers:
    """Quick bots, searching bots and each outside bot have their own threads and their own wait."""

    def __init__(self, pace: float, offers: Mapping[str, Spec], warm_early: bool) -> None:
        self._pace, self._warm_early = pace, warm_early
        self._specs = {name: Spec(name) for name in NAMES} | dict(offers)
        spare_cores = (os.cpu_count() or 2) - 1  # One is the event loop's.
        self._quick = ThreadPoolExecutor(1, "bot")
        self._searching = ThreadPoolExecutor(max(1, min(4, spare_cores)), "search")
        self._outside = {
            name: (OutsideBot(spec.command), ThreadPoolExecutor(1, name))
            for name, spec in offers.items()
            if spec.command
        }
        self._warm_ups: dict[str | None, asyncio.Task[None]] = {}

    @property
    def names(self) -> list[str]:
        return list(self._specs)

    def open(self) -> None:
        if self._warm_early:
            for bot in self._specs:
                self.warm_up(bot)

    def close(self) -> None:
        for task in self._warm_ups.values():
            task.cancel()
        for pool in (self._quick, self._searching, *(pool for _, pool in self._outside.values())):
            pool.shutdown(wait=False, cancel_futures=True)
        for bot, _ in self._outside.values():
            bot.close()

    def warm_up(self, bot: str) -> Awaitable[None] | None:
        """What the bot still has to wait for, if anything. It is begun once, for all tables."""
        if bot not in self._outside and not needs_engine(self._spec(bot).name):
            return None
        outsider = bot if bot in self._outside else None  # None is the engine.
        if outsider not in self._warm_ups:
            self._warm_ups[outsider] = asyncio.create_task(self._start(outsider))
        task = self._warm_ups[outsider]
        return None if task.done() else asyncio.shield(task)

    async def move(self, bot: str, table: Table) -> Move | None:
        """No sooner than people can follow; thinking counts toward the pause. None is a forfeit."""
        view = table.game.view(table.game.to_move)
        run = asyncio.get_running_loop().run_in_executor
        spec = self._spec(bot)
        thought: Awaitable[Move | None]
        if bot in self._outside:
            terms = Terms(table.id, spec.seconds or OUTSIDE_SECONDS, spec.simulations)
            thought = run(self._outside[bot][1], self._ask, bot, terms, view, table.game.history)
        else:
            pool = self._searching if needs_engine(spec.name) else self._quick
            thought = run(pool, _surely_choose, spec, view)
        pause = asyncio.sleep(self._pace if view.step == "action" else self._pace / 2)
        move, _ = await asyncio.gather(thought, pause)
        return move

    def _spec(self, bot: str) -> Spec:
        """A stored table may seat a bot that is no longer offered."""
        return self._specs.get(bot) or Spec(STAND_IN)

    async def _start(self, outsider: str | None) -> None:
        try:
            if outsider is None:
                await compile_and_load()
            else:
                bot, thread = self._outside[outsider]
                await asyncio.get_running_loop().run_in_executor(thread, bot.start)
        except Exception as error:
            _log.error("%s did not start: %s", outsider or "The engine", error)

    def _ask(self, bot: str, terms: Terms, view: View, history: tuple[Move, ...]) -> Move | None:
        try:
            return self._outside[bot][0].choose(terms, view, history)
        except Fault as fault:
            _log.error("The bot %s forfeits a game: it %s", bot, fault)
            return None


def _surely_choose(spec: Spec, view: View) -> Move:
    """A broken bot must not hold a table up for ever."""
    legal = view.legal_moves()
    try:
        return legal[legal.index(choose(spec, view))]
    except Exception as error:
        _log.error("The bot %s failed (%r), so any legal move is played for it.", spec.name, error)
        return legal[-1]

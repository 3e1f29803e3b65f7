"""Plays the turns of the bots at tables. They think on threads, off the event loop."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from typing import Protocol
from weakref import WeakSet

from splendor.bots import NAMES
from splendor.bots.ladder import MASTER_SECONDS
from splendor.bots.outside import OutsideBot, check_starts
from splendor.bots.process import Fault
from splendor.bots.protocol import Terms
from splendor.bots.specs import Spec, parse_spec, split_label
from splendor.cores import usable_cores
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.rules.variant import Rules
from splendor.rules.words import quoted
from splendor.server.engine import Engine, search_for
from splendor.server.fairplay.running_games import InPlay, RunningGames
from splendor.server.infra.errors import DiskTrouble, Refused
from splendor.server.ladder.names import is_marked
from splendor.server.tables.actions.ending import SUBSTITUTE
from splendor.server.tables.actions.playing import PlayBot
from splendor.server.tables.executor import Executor
from splendor.server.tables.live import LiveTable
from splendor.server.tables.registry import Registry
from splendor.server.tables.store import TableStore
from splendor.server.tables.table import Table

OUTSIDE_SECONDS = 1.0
_LEAST_SECONDS = 0.004
_MASTER = Spec("master")

_log = logging.getLogger(__name__)

_DISK_RETRY_SECONDS = 2
_STEPS_AHEAD = 25
_LATER_STEPS_SECONDS, _SHARE_OF_A_STEP = 0.9, 0.3


def parse_offers(options: Iterable[str]) -> dict[str, Spec]:
    offers: dict[str, Spec] = {}
    for option in options:
        label, bot = split_label(option)
        if not label:
            form = "NAME=BOT, with a name of up to 24 letters, digits, - and _"
            raise ValueError(f"--bot takes {form}; not {quoted(option)}")
        name = label.lower()
        if name in (*NAMES, *offers):
            raise ValueError(f"there is already a bot named {name}")
        spec = offers[name] = parse_spec(bot)
        if spec.is_python_class:
            check_starts(spec)
    return offers


def choose(spec: Spec, view: View) -> Move:
    """Returns a built-in bot's move. It runs on a thread of a pool."""
    return spec.make().choose(view)


class _MasterPool:
    """Plays master at any number of tables. With many, it thinks less and still answers on time."""

    def __init__(self, engine: Engine, threads: int) -> None:
        self.pool = engine.threads("master", threads)
        self._threads, self._asking = threads, 0

    async def move(self, view: View, most_seconds: float) -> Move:
        deadline = time.perf_counter() + most_seconds
        self._asking += 1
        try:
            return await asyncio.wrap_future(self.pool.submit(self._choose, view, deadline))
        finally:
            self._asking -= 1

    def _choose(self, view: View, deadline: float) -> Move:
        share = (deadline - time.perf_counter()) / max(1, math.ceil(self._asking / self._threads))
        return choose_or_fall_back(_MASTER._replace(seconds=max(_LEAST_SECONDS, share)), view)


class ConnectedBots(Protocol):
    """These bots run on their authors' computers."""

    def wait_for(self, bot: str) -> Awaitable[None] | None: ...

    async def move(self, bot: str, table: Table, seconds: float) -> Move | None: ...


class BotPool:
    """Each bot has threads of its own, so none waits for another."""

    connected: ConnectedBots

    def __init__(
        self,
        pace: float,
        offers: Mapping[str, Spec],
        warm_early: bool,
        engine: Engine | None = None,
    ) -> None:
        self._pace, self._warm_early = pace, warm_early
        self.engine = engine = engine or Engine()
        self._specs = {name: Spec(name) for name in NAMES} | dict(offers)
        self._threads = {name: engine.threads(name) for name in self._specs}
        spare_cores = usable_cores() - 1  # One is the event loop's.
        # A turn's later steps have their own pool, so they never wait for another table's search.
        self._actions = _MasterPool(engine, max(1, min(4, spare_cores)))
        self._later_steps = _MasterPool(engine, 1)
        self._outside = {
            name: OutsideBot(spec.command) for name, spec in offers.items() if spec.command
        }
        self._warm_ups: dict[str, asyncio.Task[None]] = {}

    @property
    def names(self) -> list[str]:
        return list(self._specs)

    def open(self) -> None:
        if self._warm_early:
            for bot in self._specs:
                self.warm_up(bot, Rules())

    def close(self) -> None:
        self.engine.close()
        for task in self._warm_ups.values():
            task.cancel()
        for pool in (*self._threads.values(), self._actions.pool, self._later_steps.pool):
            pool.shutdown(wait=False, cancel_futures=True)
        for bot in self._outside.values():
            bot.close()

    def warm_up(self, bot: str, rules: Rules) -> Awaitable[None] | None:
        """Starts the program or the engine that the bot needs. Returns None if it is ready."""
        if is_marked(bot):
            return self.connected.wait_for(bot)
        if bot in self._outside:
            if bot not in self._warm_ups:
                self._warm_ups[bot] = asyncio.create_task(self._start(bot))
            return None if self._warm_ups[bot].done() else asyncio.shield(self._warm_ups[bot])
        if self._specs[self._offered(bot)].needs_engine and not self.engine.has(search_for(rules)):
            return asyncio.create_task(self.engine.wait_for(search_for(rules)))
        return None

    async def move(self, bot: str, table: Table, most_seconds: float = math.inf) -> Move | None:
        """Returns the bot's move, or None if it forfeits.

        It answers no sooner than people can follow. Thinking counts toward that pause.
        """
        view = table.game.view(table.game.to_move)
        pause = min(most_seconds, self._pace if view.step == "action" else self._pace / 2)
        pause = min(pause, _step_seconds(table))
        thought = self._think(bot, view, table, max(_LEAST_SECONDS, most_seconds))
        move, _ = await asyncio.gather(thought, asyncio.sleep(pause))
        return move

    def _think(
        self, bot: str, view: View, table: Table, most_seconds: float
    ) -> Awaitable[Move | None]:
        if is_marked(bot):
            return self.connected.move(bot, table, min(most_seconds, OUTSIDE_SECONDS))
        bot = self._offered(bot)
        spec, thread = self._specs[bot], self._threads[bot]
        if bot in self._outside:
            seconds = min(most_seconds, spec.seconds or OUTSIDE_SECONDS)
            terms = Terms(table.id, seconds, spec.simulations)
            history = table.game.history_seen_by(view.seat)
            return asyncio.wrap_future(thread.submit(self._ask, bot, terms, view, history))
        if spec == _MASTER:
            return self._master(view, min(MASTER_SECONDS, most_seconds, _step_seconds(table)))
        if spec.seconds:
            spec = spec._replace(seconds=min(most_seconds, spec.seconds))
        return asyncio.wrap_future(thread.submit(choose_or_fall_back, spec, view))

    def _master(self, view: View, seconds: float) -> Awaitable[Move]:
        return (self._actions if view.step == "action" else self._later_steps).move(view, seconds)

    def _offered(self, bot: str) -> str:
        """Returns the bot, or the substitute if a stored table seats one no longer offered."""
        return bot if bot in self._specs else SUBSTITUTE

    async def _start(self, bot: str) -> None:
        try:
            await asyncio.wrap_future(self._threads[bot].submit(self._outside[bot].start))
        except Exception as error:
            _log.error("%s did not start: %s", bot, error)

    def _ask(self, bot: str, terms: Terms, view: View, history: tuple[Move, ...]) -> Move | None:
        try:
            return self._outside[bot].choose(terms, view, history)
        except Fault as fault:
            _log.error("The bot %s forfeits a game: it %s", bot, fault)
            return None


def _step_seconds(table: Table) -> float:
    """Returns the most time for a bot's step. With expansions, one turn can have a dozen steps.

    Each step after the action gets a share of the time that those before it have left.
    """
    earlier = table.steps_since(table.game.state.turn) if table.game.rules.expansions else 0
    if not earlier:
        return math.inf
    return _LATER_STEPS_SECONDS * _SHARE_OF_A_STEP * (1 - _SHARE_OF_A_STEP) ** (earlier - 1)


def choose_or_fall_back(spec: Spec, view: View) -> Move:
    """Plays any legal move if the bot fails, so that it cannot hold the table up."""
    legal = view.legal_moves()
    try:
        return legal[legal.index(choose(spec, view))]
    except Exception as error:
        _log.error("The bot %s failed (%r), so any legal move is played for it.", spec.name, error)
        return legal[-1]


class BotTurns:
    def __init__(
        self,
        registry: Registry,
        executor: Executor,
        store: TableStore,
        pool: BotPool,
        uptime: Callable[[], float],
        running_games: RunningGames,
    ) -> None:
        self._registry, self._executor, self._store, self._pool = registry, executor, store, pool
        self._uptime, self._running_games = uptime, running_games
        self._held_back: WeakSet[LiveTable] = WeakSet()
        """The bots at these tables wait, since their position is that of a running rated game."""
        self.tasks: dict[LiveTable, asyncio.Task[None]] = {}
        self._resuming: list[asyncio.Task[None]] = []

    def start(self) -> None:
        self._registry.on_change, self._running_games.on_end = self._wake, self._wake_held_back
        self._resuming = [asyncio.create_task(self._resume())]

    async def stop(self) -> None:
        self._registry.on_change, self._running_games.on_end = lambda _: None, lambda: None
        tasks = [*self._resuming, *self.tasks.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _resume(self) -> None:
        """Loads the tables at which a bot was to move when the server stopped."""
        with suppress(DiskTrouble):
            for id in await self._store.waiting_for_bots():
                with suppress(Refused):
                    await self._registry.find(id)

    def _wake(self, live: LiveTable) -> None:
        if live.table.bot_to_move and live not in self.tasks:
            live.pending += 1
            self.tasks[live] = asyncio.create_task(self._play_all(live))

    def _wake_held_back(self) -> None:
        while self._held_back:
            self._wake(self._held_back.pop())

    async def _play_all(self, live: LiveTable) -> None:
        waited_at = None
        try:
            while not live.is_closed and (bot := live.table.bot_to_move):
                game = live.table.game
                # A connected bot is waited for once, since it could come and go without end.
                may_wait = not is_marked(bot) or game.state is not waited_at
                if may_wait and (warm_up := self._pool.warm_up(bot, game.rules)):
                    waited_at = game.state
                    with live.waiting_for(bot):
                        await warm_up
                    continue  # An undo may have come between.
                try:
                    await self._play(live, bot)
                except InPlay:
                    self._held_back.add(live)
                    return
                except Refused:
                    await asyncio.sleep(_DISK_RETRY_SECONDS)
        finally:
            live.pending -= 1
            del self.tasks[live]

    def _allowance(self, table: Table) -> float:
        """Returns how many seconds the bot may spend on this step without running out of time."""
        if table.terms.rated and not any(map(table.player_at, table.seats)):
            return 0  # All have left, and their ratings wait for the end.
        left, control = table.time_left(table.game.state.mover, self._uptime()), table.terms.clock
        if left is None or not control or table.is_before_clocks:
            return math.inf
        return min(left / _STEPS_AHEAD + control.increment / 3, left / 3)

    async def _play(self, live: LiveTable, bot: str) -> None:
        table, state = live.table, live.table.game.state
        await self._running_games.require_free_at(table)
        move = await self._pool.move(bot, table, self._allowance(table))
        async with live.lock:
            is_still_due = live.table.game.state is state and live.table.bot_to_move == bot
            if is_still_due and not live.is_closed:
                await self._executor.commit(live, PlayBot(move))

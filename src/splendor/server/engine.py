"""Loads the engine in the background, and runs its deals, hints and reviews on threads."""

import asyncio
import datetime
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import partial
from typing import Literal, TypeVar, get_args

from cachetools import LRUCache

from splendor.analysis import explanations
from splendor.analysis.solving import winnable_challenge
from splendor.bots.ladder import warm_up
from splendor.messages import Message
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.rules.variant import EXPANSIONS, Rules
from splendor.server.infra.errors import WorkFailed, as_invalid
from splendor.server.infra.workers import MOST_JOBS, BoundedPool, soon, threads
from splendor.solo import shipped
from splendor.solo.challenge import Challenge
from splendor.solo.hindsight import Hindsight, look_back

_WARMING_UP = Message("server.warming_up")

_log = logging.getLogger(__name__)

T = TypeVar("T")

_FAILED = Message("server.failed.solving")
_MOST_REMEMBERED = 256

Part = Literal["search", "solver", "expansions"]


def search_for(rules: Rules) -> Part:
    """Returns the part of the engine that searches games with these rules."""
    return "expansions" if rules.expansions else "search"


class Engine:
    """Tracks which parts of the engine are loaded. Loading begins when a part is first wanted."""

    def __init__(self) -> None:
        self._ready = {part: asyncio.Event() for part in get_args(Part)}
        self._work: dict[tuple[Part, ...], asyncio.Task[None]] = {}

    def threads(self, name: str, count: int = 1, *, gives_way: bool = False) -> Executor:
        """Returns threads for work that needs the engine.

        In a browser that work runs in another worker, so a job and its result must be picklable.
        """
        return threads(name, count, gives_way=gives_way)

    def pool(self, name: str, failure: Message, most_jobs: int = MOST_JOBS) -> BoundedPool:
        return BoundedPool(self.threads(name, gives_way=True), failure, most_jobs)

    def has(self, part: Part) -> bool:
        parts: tuple[Part, ...] = (part,) if part == "expansions" else ("search", "solver")
        if parts not in self._work:
            self._work[parts] = asyncio.create_task(self._get_ready(parts))
        return self._ready[part].is_set()

    @property
    def is_loaded(self) -> bool:
        """Tells whether the base game's parts are loaded. Unlike `has`, it does not load them."""
        return self._ready["solver"].is_set()

    async def wait_for(self, part: Part) -> None:
        if not self.has(part):
            await self._ready[part].wait()

    async def require(self, part: Part) -> None:
        """Waits a moment for a part, and then raises `NotReady` if it is still loading."""
        if not self.has(part):
            await soon(asyncio.create_task(self.wait_for(part)), _WARMING_UP)

    def close(self) -> None:
        for work in self._work.values():
            work.cancel()

    async def _get_ready(self, parts: tuple[Part, ...]) -> None:
        try:
            if "expansions" in parts:
                await compile_and_load_expansions()
            else:
                await compile_and_load(self._ready["search"].set)
        except Exception as error:
            _log.error("The engine did not start: %s", error)
        # After a failure too, so that requests get an error and do not wait for ever.
        for part in parts:
            self._ready[part].set()


async def compile_and_load(when_search_is_loaded: Callable[[], None]) -> None:
    from splendor.engine import background
    from splendor.engine.compile.cache import compiled_folder

    await asyncio.to_thread(compiled_folder)  # Its first call reads the disk.
    with background.compiling() as progress:
        await asyncio.to_thread(progress.readline)
        await asyncio.to_thread(warm_up)
        when_search_is_loaded()
        await asyncio.to_thread(progress.read)
    await asyncio.to_thread(_load_solver)


async def compile_and_load_expansions() -> None:
    from splendor.engine import background
    from splendor.engine.compile.cache import compiled_folder

    await asyncio.to_thread(compiled_folder)
    with background.compiling(expansions=True) as progress:
        await asyncio.to_thread(progress.read)
    await asyncio.to_thread(warm_up, rules=Rules(expansions=EXPANSIONS))


def _load_solver() -> None:
    from splendor.engine.precompile import warm_up_solver

    warm_up_solver()


class Solvers:
    """Gives each kind of engine work its own thread, so that no kind waits for another."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._dealing = engine.pool("deal", Message("server.failed.dealing"))
        self._hinting = engine.pool("hint", _FAILED)
        self._looking_back = engine.pool("hindsight", _FAILED)
        self._reviewing = engine.pool("review", Message("server.failed.reviewing"))
        self._hindsights: LRUCache[str, asyncio.Future[Hindsight]] = LRUCache(_MOST_REMEMBERED)

    def close(self) -> None:
        for pool in (self._dealing, self._hinting, self._looking_back, self._reviewing):
            pool.close()

    def stock(self, rules: Rules) -> Iterable[Challenge]:
        """Returns the winnable deals that ship with the package, until the solver is loaded."""
        return () if self._engine.has("solver") else shipped.stock(rules)

    async def winnable(self, rules: Rules, seed: int | None = None) -> Challenge:
        await self._engine.require("solver")
        return await self._dealing.start(partial(_winnable, rules, seed))

    async def daily(self, rules: Rules, day: datetime.date, patient: bool = False) -> Challenge:
        """Returns a day's deal. If `patient`, it waits for the engine and never refuses."""
        if challenge := shipped.daily(str(rules.solo), day):
            return challenge
        await (self._engine.wait_for if patient else self._engine.require)("solver")
        return await self._dealing.start(partial(_daily, rules, day))

    async def hint(self, view: View) -> explanations.Explanation:
        await self._engine.require(search_for(view.rules))
        return await self._hinting.start(partial(explanations.hint, view))

    @property
    def is_reviewing(self) -> bool:
        return self._reviewing.is_busy

    async def review(self, rules: Rules, work: Callable[[], T]) -> T:
        await self._engine.require(search_for(rules))
        return await self._reviewing.start(work)

    async def hindsight(self, id: str, game: Game, known: tuple[Move, ...]) -> Hindsight:
        """Finds the last turn from which a lost solo game could be won.

        The answer is remembered, since a search with a time limit may not repeat its result.
        """
        await self._engine.require("solver")
        if id not in self._hindsights:
            self._hindsights[id] = self._looking_back.start(partial(look_back, game, known))
        try:
            return await soon(self._hindsights[id], Message("server.looking_back"))
        except WorkFailed:
            self._hindsights.pop(id, None)
            raise


def _winnable(rules: Rules, seed: int | None) -> Challenge:
    with as_invalid():
        return winnable_challenge(rules, seed)


def _daily(rules: Rules, day: datetime.date) -> Challenge:
    from splendor.solo.deals import daily_deal

    return Challenge(rules, *daily_deal(str(rules.solo), day))

"""Dealing, hints, hindsight and reviews, each on a thread of its own, apart from the bots."""

import asyncio
import datetime
import logging
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, TypeVar

from splendor import advice
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.variant import Rules
from splendor.rules.view import View
from splendor.server.errors import Invalid, NotReady, Refused, SolverTrouble, sentence
from splendor.server.workers.thinking import Thinkers
from splendor.solo.challenge import Challenge
from splendor.solo.hindsight import Hindsight, look_back

if TYPE_CHECKING:
    from splendor.review.grading import Grade

T = TypeVar("T")

PATIENCE_SECONDS = 1.0
"""How long a request waits for something slow, before it is told to ask again."""
MOST_JOBS = 6
_MOST_REMEMBERED = 256

_log = logging.getLogger(__name__)


class Solvers:
    def __init__(self, thinkers: Thinkers) -> None:
        self._thinkers = thinkers
        self._dealing = Lane("deal", "The solver failed. A plain shuffle works without it.")
        self._hinting, self._looking = Lane("hint"), Lane("hindsight")
        self._reviewing = Lane("review", "The review failed.")
        self._hindsights: OrderedDict[str, asyncio.Future[Hindsight]] = OrderedDict()

    def close(self) -> None:
        for lane in (self._dealing, self._hinting, self._looking, self._reviewing):
            lane.close()

    async def winnable(self, rules: Rules, seed: int | None = None) -> Challenge:
        await self._require_engine()
        return await self._dealing.start(lambda: _winnable(rules, seed))

    async def daily(self, rules: Rules, day: datetime.date) -> Challenge:
        await self._require_engine()
        return await self._dealing.start(lambda: _daily(rules, day))

    async def hint(self, view: View) -> advice.Advice:
        await self._require_engine()
        return await self._hinting.start(lambda: advice.hint(view))

    async def review(self, work: Callable[[], T]) -> T:
        await self._require_engine()
        return await self._reviewing.start(work)

    async def grade(self, view: View, move: Move) -> "Grade":
        return await self.review(lambda: _grade(view, move))

    async def hindsight(self, id: str, game: Game, known: tuple[Move, ...]) -> Hindsight:
        """It is remembered, since a search by the clock may not find the same turn twice."""
        await self._require_engine()
        if id not in self._hindsights:
            self._hindsights[id] = self._looking.start(lambda: look_back(game, known))
            if len(self._hindsights) > _MOST_REMEMBERED:
                self._hindsights.popitem(last=False)
        return await soon(self._hindsights[id], "The solver is going through your game.")

    async def _require_engine(self) -> None:
        if warming := self._thinkers.warm_up("master"):
            excuse = "The solver is warming up. The first time, this can take a minute."
            await soon(asyncio.ensure_future(warming), excuse)


class Lane:
    """One thread, with a short queue."""

    def __init__(self, name: str, failure: str = "The solver failed.") -> None:
        self._thread, self._failure = ThreadPoolExecutor(1, name), failure
        self._jobs: set[asyncio.Future[object]] = set()

    def start(self, work: Callable[[], T]) -> asyncio.Future[T]:
        if len(self._jobs) >= MOST_JOBS:
            raise NotReady("The solver is busy with other players.")
        queued = self._thread.submit(_guarded, work, self._failure)
        job: asyncio.Future[Any] = asyncio.wrap_future(queued)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


async def soon(job: asyncio.Future[T], excuse: str) -> T:
    await asyncio.wait([job], timeout=PATIENCE_SECONDS)
    if not job.done():
        raise NotReady(excuse)
    return job.result()


def _guarded(work: Callable[[], T], failure: str) -> T:
    try:
        return work()
    except Refused:
        raise
    except Exception as error:
        _log.error("The solver failed: %r", error)
        raise SolverTrouble(failure) from None


def _winnable(rules: Rules, seed: int | None) -> Challenge:
    from splendor.solo.deals import winnable_deal

    try:
        return Challenge(rules, *winnable_deal(rules, seed))
    except ValueError as error:
        raise Invalid(sentence(str(error))) from None


def _grade(view: View, move: Move) -> "Grade":
    from splendor.review.grading import grade

    return grade(view, move)


def _daily(rules: Rules, day: datetime.date) -> Challenge:
    from splendor.solo.deals import daily_deal

    return Challenge(rules, *daily_deal(str(rules.solo), day))

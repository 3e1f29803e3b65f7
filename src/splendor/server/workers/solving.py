"""Dealing, hints, hindsight and reviews, each on a thread of its own, apart from the bots."""

import asyncio
import datetime
from collections.abc import Callable, Iterable
from typing import TypeVar

from cachetools import LRUCache

from splendor.analysis import explanations
from splendor.analysis.solving import winnable_challenge
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.rules.variant import Rules
from splendor.server.errors import WorkFailed, as_invalid
from splendor.server.workers.bounded_pool import BoundedPool, soon
from splendor.server.workers.compiling import Engine
from splendor.solo import shipped
from splendor.solo.challenge import Challenge
from splendor.solo.hindsight import Hindsight, look_back

T = TypeVar("T")

_FAILED = "The solver failed."
_MOST_REMEMBERED = 256


class Solvers:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._dealing = BoundedPool("deal", f"{_FAILED} A plain shuffle works without it.")
        self._hinting = BoundedPool("hint", _FAILED)
        self._looking_back = BoundedPool("hindsight", _FAILED)
        self._reviewing = BoundedPool("review", "The review failed.")
        self._hindsights: LRUCache[str, asyncio.Future[Hindsight]] = LRUCache(_MOST_REMEMBERED)

    def close(self) -> None:
        for pool in (self._dealing, self._hinting, self._looking_back, self._reviewing):
            pool.close()

    def stock(self, rules: Rules) -> Iterable[Challenge]:
        """Winnable deals to go on with, until the dealer is there."""
        return () if self._engine.has("solver") else shipped.stock(rules)

    async def winnable(self, rules: Rules, seed: int | None = None) -> Challenge:
        await self._engine.require("solver")
        return await self._dealing.start(lambda: _winnable(rules, seed))

    async def daily(self, rules: Rules, day: datetime.date, patient: bool = False) -> Challenge:
        """`patient` is for routes that have never answered that the engine is warming up."""
        if challenge := shipped.daily(str(rules.solo), day):
            return challenge
        await (self._engine.wait_for if patient else self._engine.require)("solver")
        return await self._dealing.start(lambda: _daily(rules, day))

    async def hint(self, view: View) -> explanations.Advice:
        await self._engine.require("search")
        return await self._hinting.start(lambda: explanations.hint(view))

    @property
    def is_reviewing(self) -> bool:
        return self._reviewing.is_busy

    async def review(self, work: Callable[[], T]) -> T:
        await self._engine.require("search")
        return await self._reviewing.start(work)

    async def hindsight(self, id: str, game: Game, known: tuple[Move, ...]) -> Hindsight:
        """It is remembered, since a search by the clock may not find the same turn twice."""
        await self._engine.require("solver")
        if id not in self._hindsights:
            self._hindsights[id] = self._looking_back.start(lambda: look_back(game, known))
        try:
            return await soon(self._hindsights[id], "The solver is going through your game.")
        except WorkFailed:
            self._hindsights.pop(id, None)
            raise


def _winnable(rules: Rules, seed: int | None) -> Challenge:
    with as_invalid():
        return winnable_challenge(rules, seed)


def _daily(rules: Rules, day: datetime.date) -> Challenge:
    from splendor.solo.deals import daily_deal

    return Challenge(rules, *daily_deal(str(rules.solo), day))

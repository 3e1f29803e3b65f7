"""Works out reviews in short slices. A review advances only while somebody asks for it."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial

from cachetools import LRUCache

from splendor.analysis.reviews.decision import FAULTS, GradedStep, Mark
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.refusal import checked
from splendor.rules.state import View
from splendor.server.engine import Solvers
from splendor.server.fairplay.running_games import RunningGames
from splendor.server.infra.errors import as_invalid
from splendor.server.reviews.store import ReviewStore
from splendor.server.reviews.views import Attempt, view_at
from splendor.server.tables.table import Table

__all__ = ["ReviewStore", "Reviews"]

SLICE_SECONDS = 0.3
"""The reviews that are under way share this much time before each sends its results."""
_paused: LRUCache[tuple[str, int], Iterator[GradedStep]] = LRUCache(32)
"""Holds reviews between their slices, by table and next step. Only the review thread uses it."""


class Reviews:
    def __init__(self, store: ReviewStore, solvers: Solvers, running_games: RunningGames) -> None:
        self._store, self._solvers, self._running_games = store, solvers, running_games
        self._advancing: dict[str, asyncio.Task[list[GradedStep]]] = {}

    @property
    def is_busy(self) -> bool:
        return self._solvers.is_reviewing

    async def stored(self, table: Table) -> list[GradedStep]:
        table.require_over()
        return await self._store.review(table.id)

    async def beyond(self, table: Table, known: int) -> list[GradedStep]:
        """Returns the steps graded so far. If the caller knows them all, it first grades more."""
        steps = await self.stored(table)
        if known < len(steps) or len(steps) == table.game.step_count:
            return steps
        await self._running_games.require_reviewable(table)
        return await self.continued(table.id, table.game, steps)

    async def continued(self, id: str, game: Game, done: list[GradedStep]) -> list[GradedStep]:
        """Grades more steps after those that are `done` or stored. The table may be deleted."""
        if len(stored := await self._store.review(id)) > len(done):
            return stored
        if len(done) == game.step_count:
            return done
        if id not in self._advancing:  # Friends who review their game share the work.
            self._advancing[id] = asyncio.create_task(self._advance(id, game, done))
        return await asyncio.shield(self._advancing[id])

    async def attempt(self, table: Table, at: int, text: str) -> Attempt:
        """Grades another move at one step. The two that the review graded keep their grades."""
        view = view_at(table.game, at)
        with as_invalid():
            move = checked(view, text)
        for decision in (await self.stored(table))[at : at + 1]:
            if str(move) == decision["move"]:
                return _attempt(decision["mark"], decision["loss"])
            if str(move) == decision["best"]:
                return _attempt("best", 0)
        await self._running_games.require_reviewable(table)
        return await self._solvers.review(view.rules, partial(_graded, view, move))

    async def _advance(self, id: str, game: Game, done: list[GradedStep]) -> list[GradedStep]:
        seconds = SLICE_SECONDS / len(self._advancing)
        work = partial(_review_slice, id, game, len(done), seconds)
        try:
            fresh = await self._solvers.review(game.rules, work)
            await self._store.save(id, len(done), fresh)
            return done + fresh
        finally:
            del self._advancing[id]


def _review_slice(id: str, game: Game, first: int, seconds: float) -> list[GradedStep]:
    """Grades steps for about this long. The review is kept for later, as it has graded ahead."""
    from splendor.analysis.reviews.steps import review_steps

    steps = _paused.pop((id, first), None) or review_steps(game, first)
    decisions, deadline = list[GradedStep](), time.monotonic() + seconds
    for decision in steps:
        decisions.append(decision)
        if time.monotonic() >= deadline:
            break
    if (known := first + len(decisions)) < game.step_count:
        _paused[id, known] = steps
    return decisions


def _graded(view: View, move: Move) -> Attempt:
    from splendor.analysis.reviews.grading import grade

    graded = grade(view, move)
    return _attempt(graded.mark, graded.loss)


def _attempt(mark: Mark, loss: float) -> Attempt:
    return {"accepted": mark not in FAULTS, "mark": mark, "loss": loss}

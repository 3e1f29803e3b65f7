"""Reviews of finished games. One advances only while it is asked for, so none runs unwatched."""

import asyncio
import time

from splendor.analysis.reviews.report import Decision
from splendor.records.setup_position.draws import unknown_cards
from splendor.rules.game import Game
from splendor.server.storage.reviews import ReviewStore
from splendor.server.tables.table import Table
from splendor.server.workers.solving import Solvers

REVIEWER = "2"
"""Stored with each decision. Change it when old grades are wrong, to review afresh."""
SLICE_SECONDS = 0.3
"""How long a round takes, in which each review has a turn on the thread and sends its results."""


class Reviews:
    def __init__(self, store: ReviewStore, solvers: Solvers) -> None:
        self._store, self._solvers = store, solvers
        self._advancing: dict[str, asyncio.Task[list[Decision]]] = {}

    async def stored(self, table: Table) -> list[Decision]:
        table.require_over()
        _, decisions = await self._store.review(table.id)
        return decisions

    async def beyond(self, table: Table, known: int) -> list[Decision]:
        """All decisions so far, with a slice of work done if the caller knows them all."""
        table.require_over()
        reviewer, decisions = await self._store.review(table.id)
        if not _still_holds(reviewer, table.game):
            decisions = []
        if known < len(decisions) or len(decisions) == table.game.step_count:
            return decisions
        if table.id not in self._advancing:  # Friends who review their game share the work.
            self._advancing[table.id] = asyncio.create_task(self._advance(table, decisions))
        return await asyncio.shield(self._advancing[table.id])

    async def _advance(self, table: Table, done: list[Decision]) -> list[Decision]:
        def work() -> list[Decision]:
            return _review_slice(table.game, len(done), SLICE_SECONDS / len(self._advancing))

        try:
            fresh = await self._solvers.review(work)
            await self._store.save(table.id, REVIEWER, len(done), fresh)
            return done + fresh
        finally:
            del self._advancing[table.id]


def _still_holds(reviewer: str | None, game: Game) -> bool:
    """With three or four players, reviewer 1 overlooked that another player could block."""
    return reviewer == REVIEWER or (reviewer == "1" and len(game.names) <= 2)


def _review_slice(game: Game, first: int, seconds: float) -> list[Decision]:
    from splendor.analysis.reviews.decisions import review_step

    decisions, deadline = [], time.monotonic() + seconds
    for before, move, _ in game.steps(first):
        decisions.append(review_step(before, move, unknown=unknown_cards(game)))
        if time.monotonic() >= deadline:
            break
    return decisions

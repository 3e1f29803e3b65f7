"""Reviews of finished games. One advances only while it is asked for."""

import asyncio
import json
import time
from contextlib import suppress

import msgspec

from splendor.analysis.reviews.decision import FAULTS, Decision, Mark
from splendor.records.setup_position.draws import unknown_cards
from splendor.rules.checking import checked
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.state import State
from splendor.server.coach.store import forget_reports
from splendor.server.engine import Solvers
from splendor.server.infra.database import Database
from splendor.server.infra.errors import as_invalid
from splendor.server.reviews.views import Attempt, step_at
from splendor.server.tables.table import Table

# The table may be deleted during its review.
_ADD = "INSERT INTO decisions SELECT id, ?, ?, ? FROM tables WHERE id = ?"

REVIEWER = "2"
"""Stored with each decision. Change it when old grades are wrong, to review afresh."""
SLICE_SECONDS = 0.3
"""How long a round takes, in which each review has a turn on the thread and sends its results."""


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def review(self, id: str) -> tuple[str | None, list[Decision]]:
        """Its reviewer, and its decisions up to the first that is missing or damaged."""
        columns, source = ["step", "reviewer", "decision"], "FROM decisions WHERE table_id = ?"
        stored = {step: rest for step, *rest in await self._database.read_many(columns, source, id)}
        decisions: list[Decision] = []
        with suppress(KeyError, TypeError, ValueError):
            while True:
                decisions.append(msgspec.json.decode(stored[len(decisions)][1], type=Decision))
        return stored[0][0] if decisions else None, decisions

    async def save(self, id: str, reviewer: str, first: int, decisions: list[Decision]) -> None:
        """They replace all that is stored from step `first` on, whoever graded it."""
        rows = [
            (step, reviewer, json.dumps({**d, "advice": None}), id)
            for step, d in enumerate(decisions, first)
        ]
        await self._database.write(
            ("DELETE FROM decisions WHERE table_id = ? AND step >= ?", (id, first)),
            *([] if first else forget_reports(id)),
            *((_ADD, row) for row in rows),
        )


class Reviews:
    def __init__(self, store: ReviewStore, solvers: Solvers) -> None:
        self._store, self._solvers = store, solvers
        self._advancing: dict[str, asyncio.Task[list[Decision]]] = {}

    async def stored(self, table: Table) -> list[Decision]:
        table.require_over()
        _, decisions = await self._store.review(table.id)
        return decisions

    async def beyond(self, table: Table, known: int, afresh: bool = False) -> list[Decision]:
        """All decisions so far, with a slice of work done if the caller knows them all.

        With `afresh`, an older reviewer's are replaced.
        """
        table.require_over()
        reviewer, decisions = await self._store.review(table.id)
        if reviewer != REVIEWER and (afresh or not _still_holds(reviewer, decisions, table.game)):
            decisions = []
        if known < len(decisions) or len(decisions) == table.game.step_count:
            return decisions
        if table.id not in self._advancing:  # Friends who review their game share the work.
            self._advancing[table.id] = asyncio.create_task(self._advance(table, decisions))
        return await asyncio.shield(self._advancing[table.id])

    async def attempt(self, table: Table, at: int, text: str) -> Attempt:
        """Another move at one moment. The two that the review has graded keep their grades."""
        before = step_at(table.game, at)[0]
        with as_invalid():
            move = checked(before, text, before.legal_moves())
        for decision in (await self.stored(table))[at : at + 1]:
            if str(move) == decision["move"]:
                return _attempt(decision["mark"], decision["loss"])
            if str(move) == decision["best"]:
                return _attempt("best", 0)
        return await self._solvers.review(lambda: _graded(before, move, unknown_cards(table.game)))

    async def _advance(self, table: Table, done: list[Decision]) -> list[Decision]:
        def work() -> list[Decision]:
            return _review_slice(table.game, len(done), SLICE_SECONDS / len(self._advancing))

        try:
            fresh = await self._solvers.review(work)
            await self._store.save(table.id, REVIEWER, len(done), fresh)
            return done + fresh
        finally:
            del self._advancing[table.id]


def _still_holds(reviewer: str | None, decisions: list[Decision], game: Game) -> bool:
    """With three or four players, reviewer 1 overlooked that another player could block."""
    return reviewer == "1" and len(game.names) <= 2 and len(decisions) == game.step_count


def _review_slice(game: Game, first: int, seconds: float) -> list[Decision]:
    from splendor.analysis.reviews.steps import review_steps

    decisions, deadline = [], time.monotonic() + seconds
    for decision in review_steps(game, first):
        decisions.append(decision)
        if time.monotonic() >= deadline:
            break
    return decisions


def _graded(before: State, move: Move, unknown: set[int]) -> Attempt:
    from splendor.analysis.reviews.grading import grade

    graded = grade(before.view(before.mover), move, frozenset(unknown))
    return _attempt(graded.mark, graded.loss)


def _attempt(mark: Mark, loss: float) -> Attempt:
    return {"accepted": mark not in FAULTS, "mark": mark, "loss": loss}

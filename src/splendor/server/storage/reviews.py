"""The graded decisions of reviews. Their advice is not stored: it is worded when it is sent."""

import json
from contextlib import suppress

import msgspec

from splendor.analysis.reviews.decision import Decision
from splendor.server.storage.database import Database
from splendor.server.storage.learning import forget_reports

# The table may be deleted during its review.
_ADD = "INSERT INTO decisions SELECT id, ?, ?, ? FROM tables WHERE id = ?"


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

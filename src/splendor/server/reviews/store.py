"""Stores the graded steps of reviews. Advice is not stored: it is worded when it is sent."""

import json
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from splendor import engine
from splendor.analysis.reviews.decision import GradedStep
from splendor.server.infra.database import Database, Statement

_GRADING = 4
"""Raise this when grading changes, to have games reviewed again."""


def reviewer_with(networks: Path) -> str:
    """Returns the reviewer's version, which also changes with any weights under that folder."""
    weights = b"".join(path.read_bytes() for path in sorted(networks.rglob("*.npz")))
    return f"{_GRADING}-{zlib.crc32(weights):08x}"


REVIEWER = reviewer_with(Path(engine.__file__).parent)
"""This is stored with each step."""

# The table may have been deleted during its review, and then nothing is inserted.
_ADD = "INSERT INTO decisions SELECT id, ?, ?, ? FROM tables WHERE id = ?"


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def review(self, id: str) -> list[GradedStep]:
        """Returns the current reviewer's steps, up to the first that is missing or damaged."""
        source = "FROM decisions WHERE table_id = ? AND reviewer = ?"
        stored = dict(await self._database.read_many(("step", "decision"), source, id, REVIEWER))
        steps: list[GradedStep] = []
        with suppress(KeyError, TypeError, ValueError):
            while True:
                steps.append(msgspec.json.decode(stored[len(steps)], type=GradedStep))
        return steps

    async def save(self, id: str, first: int, steps: list[GradedStep]) -> None:
        """Replaces all that is stored from step `first` on."""
        await self._database.write(*saving(id, first, steps))


def saving(id: str, first: int, steps: list[GradedStep]) -> list[Statement]:
    # Converting to `GradedStep` drops the advice, which is not stored.
    texts = (json.dumps(msgspec.convert(step, GradedStep)) for step in steps)
    return [
        ("DELETE FROM decisions WHERE table_id = ? AND step >= ?", (id, first)),
        # A game counts in a player's progress again once its new review is complete.
        *([] if first else [("DELETE FROM reports WHERE table_id = ?", (id,))]),
        *((_ADD, (step, REVIEWER, text, id)) for step, text in enumerate(texts, first)),
    ]


def is_outdated(table_id: str) -> str:
    """Returns an SQL condition: an older reviewer graded the table whose id is in that column."""
    first_step = f"SELECT 1 FROM decisions WHERE decisions.table_id = {table_id} AND step = 0"
    return f"EXISTS ({first_step} AND reviewer != '{REVIEWER}')"


def forget_outdated(id: str) -> list[Statement]:
    """Deletes an older reviewer's review of a table and the reports made from it, if any."""
    return [
        (f"DELETE FROM reports WHERE table_id = ? AND {is_outdated('reports.table_id')}", (id,)),
        ("DELETE FROM decisions WHERE table_id = ? AND reviewer != ?", (id, REVIEWER)),
    ]

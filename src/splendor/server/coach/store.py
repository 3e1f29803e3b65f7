"""Stores what reviews found in a player's games, and their tries at exercises and puzzles."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from splendor.analysis.puzzles.collection import Puzzle
from splendor.analysis.reviews.decision import GradedStep, oversights
from splendor.server.coach.exercises import Mistake, as_one
from splendor.server.coach.progress import Report
from splendor.server.coach.puzzles import PuzzleTry
from splendor.server.infra.database import Database
from splendor.server.players.identity import Visitor
from splendor.server.reviews.store import forget_outdated, is_outdated

T = TypeVar("T")

RECENT_GAMES = 50
"""A player's progress comes from this many of their latest games."""

# A game in which the visitor had several seats is left out, since any of them could be theirs.
_RECENT = f"""(
    SELECT table_id, min(seat) AS seat, ended, {is_outdated("results.table_id")} AS outdated
    FROM results JOIN visitor_tables USING (visitor, table_id) WHERE visitor = ?
    GROUP BY table_id HAVING count(*) = 1 ORDER BY min(sequence) DESC LIMIT {RECENT_GAMES}
)"""
_REVIEWED = f"(SELECT * FROM {_RECENT} WHERE NOT outdated) JOIN reports USING (table_id, seat)"
_MISTAKE = "table_id", "step", "kind", "loss", "streak", "answered"
# The table may have been deleted during its review, and then nothing is inserted.
_REPORT = "INSERT OR REPLACE INTO reports SELECT id, ?, ? FROM tables WHERE id = ?"
_ADD = """
    INSERT INTO mistakes SELECT id, ?, ?, ?, ?, 0, NULL FROM tables WHERE id = ?
    ON CONFLICT (table_id, step) DO UPDATE SET kind = excluded.kind, loss = excluded.loss
"""


class LearningStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unreviewed(self, visitor: Visitor) -> list[tuple[str, int]]:
        """Returns the table and seat of each recent game with no current report, newest first."""
        query = f"""
            SELECT table_id, seat FROM {_RECENT} LEFT JOIN reports USING (table_id, seat)
            WHERE reports.seat IS NULL OR outdated ORDER BY -ended
        """
        return await self._database.read(query, visitor)

    async def reports(self, visitor: Visitor) -> list[Report]:
        """Returns the reports on the player's recent games, oldest first."""
        columns = "ended", "table_id", "accuracy"
        reports = await self._rows(Report, columns, f"FROM {_REVIEWED}", visitor)
        return sorted(reports, key=lambda report: report.ended)

    async def mistakes(self, visitor: Visitor) -> list[Mistake]:
        """Returns one mistake for each oversight, costliest first."""
        source = f"FROM {_REVIEWED} JOIN mistakes USING (table_id, seat)"
        moves = await self._rows(Mistake, _MISTAKE, source, visitor)
        first_steps = await self._first_steps(visitor)
        groups = defaultdict(list)
        for move in moves:
            if (move.table, move.step) in first_steps:
                groups[move.table, first_steps[move.table, move.step]].append(move)
        return sorted(map(as_one, groups.values()), key=lambda m: (-m.loss, m.table, m.step))

    async def _first_steps(self, visitor: Visitor) -> dict[tuple[str, int], int]:
        """Maps the table and step of each fault to the first step of its oversight."""
        source = f"FROM {_REVIEWED} JOIN decisions USING (table_id)"
        rows = await self._database.read_many(("table_id", "step", "decision"), source, visitor)
        games = defaultdict[str, dict[int, GradedStep]](dict)
        for id, step, text in rows:
            with suppress(TypeError, ValueError):
                games[id][step] = msgspec.json.decode(text, type=GradedStep)
        return {
            (id, step): steps[0]
            for id, decisions in games.items()
            for steps in oversights(decisions, decisions.keys())
            for step in steps
        }

    async def add_report(
        self, id: str, seat: int, accuracy: float | None, mistakes: Sequence[Mistake]
    ) -> None:
        """Stores what a review found, and keeps every answer that was given to its exercises.

        A move that only an earlier review faulted keeps its row, but `mistakes` leaves it out.
        """
        await self._database.write(
            *forget_outdated(id),
            (_REPORT, (seat, accuracy, id)),
            *((_ADD, (m.step, seat, m.kind, m.loss, id)) for m in mistakes),
        )

    async def answer(self, mistake: Mistake, is_right: bool) -> None:
        update = "UPDATE mistakes SET streak = ?, answered = ? WHERE table_id = ? AND step = ?"
        streak = (mistake.streak + 1) * is_right
        now = time.time()
        await self._database.write(
            *((update, (streak, now, mistake.table, step)) for step in mistake.steps)
        )

    async def puzzle_tries(self, visitor: Visitor) -> list[PuzzleTry]:
        """Returns the player's first try at each puzzle, oldest first."""
        source = "FROM puzzle_tries WHERE visitor = ?"
        tries = await self._rows(PuzzleTry, PuzzleTry.__struct_fields__, source, visitor)
        return sorted(tries, key=lambda tried: tried.time)

    async def add_puzzle_try(self, visitor: Visitor, puzzle: Puzzle, solved: bool) -> None:
        row = visitor, puzzle.id, time.time(), puzzle.difficulty, solved
        await self._database.write(("INSERT OR IGNORE INTO puzzle_tries VALUES (?,?,?,?,?)", row))

    async def _rows(
        self, kind: type[T], columns: Sequence[str], source: str, visitor: Visitor
    ) -> list[T]:
        found = []
        for row in await self._database.read_many(columns, source, visitor):
            with suppress(ValueError):  # A damaged row is skipped.
                found.append(msgspec.convert(row, kind, strict=False))
        return found

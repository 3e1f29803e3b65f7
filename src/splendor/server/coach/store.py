"""What reviews found in a player's games, and their tries at exercises and puzzles."""

import json
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from splendor.analysis.puzzles.collection import Puzzle
from splendor.analysis.reviews.decision import Decision
from splendor.analysis.reviews.oversights import oversights
from splendor.server.coach.progress import Mistake, PuzzleTry, Report, as_one
from splendor.server.infra.database import Database, Statement
from splendor.server.players.identity import Visitor

T = TypeVar("T")

RECENT_GAMES = 50
"""So many of a player's games are reviewed unasked, and make up their progress."""

# On a shared device there is no telling which of the seats is the learner's.
_RECENT = f"""(
    SELECT table_id, min(seat) AS seat, ended
    FROM results JOIN visitor_tables USING (visitor, table_id) WHERE visitor = ?
    GROUP BY table_id HAVING count(*) = 1 ORDER BY min(sequence) DESC LIMIT {RECENT_GAMES}
)"""
_REVIEWED = f"{_RECENT} JOIN reports USING (table_id, seat)"
_MISTAKE = "table_id", "step", "kind", "loss", "streak", "answered"
# The table may be deleted during its review.
_REPORT = "INSERT OR REPLACE INTO reports SELECT id, ?, ? FROM tables WHERE id = ?"
_ADD = """
    INSERT INTO mistakes SELECT id, ?, ?, ?, ?, 0, NULL FROM tables WHERE id = ?
    ON CONFLICT (table_id, step) DO UPDATE SET kind = excluded.kind, loss = excluded.loss
"""
_DROP_OTHERS = """
    DELETE FROM mistakes
    WHERE table_id = ? AND seat = ? AND step NOT IN (SELECT value FROM json_each(?))
"""


class LearningStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unreviewed(self, visitor: Visitor) -> list[tuple[str, int]]:
        """Tables and seats, newest first."""
        source = f"{_RECENT} AS recent LEFT JOIN reports USING (table_id, seat)"
        query = f"SELECT table_id, seat FROM {source} WHERE reports.seat IS NULL ORDER BY -ended"
        return await self._database.read(query, visitor)

    async def reports(self, visitor: Visitor) -> list[Report]:
        """Oldest first."""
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
            groups[move.table, first_steps.get((move.table, move.step), move.step)].append(move)
        return sorted(map(as_one, groups.values()), key=lambda m: (-m.loss, m.table, m.step))

    async def _first_steps(self, visitor: Visitor) -> dict[tuple[str, int], int]:
        """Maps the table and step of each fault to the first step of its oversight."""
        source = f"FROM {_REVIEWED} JOIN decisions USING (table_id)"
        rows = await self._database.read_many(("table_id", "step", "decision"), source, visitor)
        games = defaultdict[str, dict[int, Decision]](dict)
        for id, step, text in rows:
            with suppress(TypeError, ValueError):
                games[id][step] = msgspec.json.decode(text, type=Decision)
        return {
            (id, step): steps[0]
            for id, decisions in games.items()
            for steps in oversights(decisions, decisions.keys())
            for step in steps
        }

    async def add_report(
        self, id: str, seat: int, accuracy: float | None, mistakes: Sequence[Mistake]
    ) -> None:
        """A move that an earlier review faulted too keeps its answers."""
        await self._database.write(
            (_DROP_OTHERS, (id, seat, json.dumps([mistake.step for mistake in mistakes]))),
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
        """Oldest first."""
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
            with suppress(ValueError):  # A damaged row costs only itself.
                found.append(msgspec.convert(row, kind, strict=False))
        return found


def forget_reports(id: str) -> list[Statement]:
    """For a review that starts over. Its mistakes are not shown until it has a report again."""
    return [("DELETE FROM reports WHERE table_id = ?", [id])]

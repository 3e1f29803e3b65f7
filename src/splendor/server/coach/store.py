"""Stores what reviews found in a player's games, and their tries at exercises and puzzles."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from splendor.analysis.puzzles.collection import Puzzle
from splendor.rules.variant import EXPANSIONS
from splendor.server.coach.exercises import Mistake, as_one
from splendor.server.coach.progress import Report
from splendor.server.coach.puzzles import PuzzleTry
from splendor.server.infra.database import Database
from splendor.server.library.claims import IMPORTS, OWN_GAMES
from splendor.server.players.identity import Visitor
from splendor.server.reviews.store import forget_outdated, is_outdated
from splendor.server.tables.store import read_summary

T = TypeVar("T")

_IS_REPORTED = f"""(
    EXISTS (SELECT 1 FROM reports WHERE reports.table_id = own.table_id AND reports.seat = own.seat)
    AND NOT {is_outdated("own.table_id")}
)"""
_REVIEWED = f"""(SELECT * FROM {OWN_GAMES} AS own WHERE NOT {is_outdated("own.table_id")})
    JOIN reports USING (table_id, seat)"""
# An unclaimed game is reviewed for seat 0, whose report then marks the review as done.
_IMPORTS_TO_REVIEW = f"""FROM (
    SELECT visitor, table_id, coalesce(seat, 0) AS seat, seat IS NULL AS is_unclaimed, updated
    FROM {IMPORTS} WHERE file NOT NULL OR seat NOT NULL
) AS own WHERE NOT {_IS_REPORTED}"""
_SUMMARY = "CAST(summary AS TEXT)"
_MISTAKE = "table_id", "step", "kind", "loss", "streak", "answered"
# The table may have been deleted during its review, and then nothing is inserted.
_REPORT = "INSERT OR REPLACE INTO reports SELECT id, ?, ? FROM tables WHERE id = ?"
_ADD = """
    INSERT INTO mistakes SELECT id, ?, ?, ?, ?, 0, NULL, ? FROM tables WHERE id = ?
    ON CONFLICT (table_id, step) DO UPDATE
    SET kind = excluded.kind, loss = excluded.loss, oversight = excluded.oversight
"""


class LearningStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unreviewed(self, visitor: Visitor) -> list[tuple[str, int]]:
        """Returns the table and seat of each own game with no current report, newest first."""
        source = f"FROM {OWN_GAMES} AS own WHERE NOT {_IS_REPORTED}"
        return await self._seats("-ended", source, visitor)

    async def unreviewed_imports(self, visitor: Visitor) -> list[tuple[str, int]]:
        """Returns the same for the games in the player's library, with the unclaimed ones last."""
        order = "is_unclaimed * 1e12 - updated"
        return await self._seats(order, f"{_IMPORTS_TO_REVIEW} AND visitor = ?", visitor)

    async def with_unreviewed_imports(self) -> list[Visitor]:
        rows = await self._database.read(f"SELECT DISTINCT visitor {_IMPORTS_TO_REVIEW}")
        return [visitor for (visitor,) in rows]

    async def _seats(self, order: str, source: str, visitor: Visitor) -> list[tuple[str, int]]:
        rows = await self._database.read_many((order, "table_id", "seat"), source, visitor)
        return [(id, seat) for _, id, seat in sorted(rows)]

    async def imported_wins(self, visitor: Visitor) -> dict[str, bool]:
        """Says of each claimed import, unless it was stopped unfinished, whether the player won."""
        source = f"FROM {OWN_GAMES} JOIN tables ON id = table_id WHERE is_imported"
        rows = await self._database.read_many(("id", "seat", _SUMMARY), source, visitor)
        games = await asyncio.to_thread(lambda: [(id, s, read_summary(t)) for id, s, t in rows])
        results = ((id, summary.is_won_by(seat)) for id, seat, summary in games if summary)
        return {id: won for id, won in results if won is not None}

    async def expansions(self, visitor: Visitor) -> dict[str, tuple[str, ...]]:
        """Returns the expansions of each of the player's own games, by its table."""
        source = f"FROM {OWN_GAMES} JOIN tables ON id = table_id WHERE json_valid({_SUMMARY})"
        listed = f"'' || json_extract({_SUMMARY}, '$.rules.expansions')"
        rows = await self._database.read_many(("id", listed), source, visitor)
        return {id: tuple(e for e in EXPANSIONS if e in (text or "")) for id, text in rows}

    async def reports(self, visitor: Visitor) -> list[Report]:
        """Returns the reports on the player's games, oldest first."""
        columns = "ended", "table_id", "accuracy"
        reports = await self._rows(Report, columns, f"FROM {_REVIEWED}", visitor)
        return sorted(reports, key=lambda report: report.ended)

    async def mistakes(self, visitor: Visitor) -> list[Mistake]:
        """Returns one mistake for each oversight, costliest first."""
        source = f"FROM {_REVIEWED} JOIN mistakes USING (table_id, seat) WHERE oversight NOT NULL"
        rows = await self._database.read_many(("oversight", *_MISTAKE), source, visitor)
        return await asyncio.to_thread(_grouped, rows)

    async def add_report(
        self, id: str, seat: int, accuracy: float | None, oversights: Sequence[list[Mistake]]
    ) -> None:
        """Stores what a review found, and keeps every answer that was given to its exercises.

        A move that only an earlier review faulted keeps its row, but `mistakes` leaves it out.
        """
        await self._database.write(
            *forget_outdated(id),
            (_REPORT, (seat, accuracy, id)),
            ("UPDATE mistakes SET oversight = NULL WHERE table_id = ? AND seat = ?", (id, seat)),
            *(
                (_ADD, (move.step, seat, move.kind, move.loss, moves[0].step, id))
                for moves in oversights
                for move in moves
            ),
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


def _grouped(rows: list[Any]) -> list[Mistake]:
    groups = defaultdict(list)
    for oversight, *row in rows:
        with suppress(ValueError):  # A damaged row is skipped.
            move = msgspec.convert(row, Mistake, strict=False)
            groups[move.table, oversight].append(move)
    return sorted(map(as_one, groups.values()), key=lambda m: (-m.loss, m.table, m.step))

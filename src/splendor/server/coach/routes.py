"""The routes of hints, progress, exercises, puzzles and lessons."""

import asyncio
import datetime
import time
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from splendor.analysis.explanations.differences import MistakeKind
from splendor.analysis.puzzles import collection
from splendor.bots import NAMES
from splendor.messages import Message
from splendor.rules.variant import Rules
from splendor.server.analysis.lines import explained_move
from splendor.server.analysis.schemas import ExplainedMove
from splendor.server.coach import exercises, lessons, puzzles
from splendor.server.coach.progress import Progress, progress_json
from splendor.server.context import Call
from splendor.server.infra.errors import NotFound, as_invalid
from splendor.server.reviews.views import reader_at
from splendor.server.schemas import Expansion, Strict
from splendor.server.tables.actions.playing import TakeHint

router = APIRouter()

MOST_SKIPPED = 100
_GONE = Message("coach.no_such_exercise")


class AskHint(Strict):
    version: int


class SolvePuzzle(Strict):
    moves: list[str] = Field(max_length=20, description="The solver's steps, from the start.")
    give_up: bool = False


class AnswerExercise(Strict):
    move: str | None = Field(description="Send null to give up.")


class Hint(ExplainedMove):
    version: int
    """The table's version, now that it is marked as assisted."""


@router.post("/tables/{id}/hint")
async def hint(id: str, body: AskHint, call: Call) -> Hint:
    """Returns the move of `master`, which sees no deck, and marks the game as assisted."""
    table = await call.table(id)
    command = TakeHint(call.visitor, body.version)
    command.events(table, time.time())  # This refuses a hint before a search is spent on it.
    await call.services.running_games.require_free_at(table)
    view = table.game.view(table.game.to_move)
    explanation = await call.services.solvers.hint(view)
    live = await call.services.executor.execute(id, command)
    return {**explained_move(view, explanation), "version": live.table.version}


@router.get("/progress")
async def progress(
    call: Call, expansions: Annotated[list[Expansion] | None, Query()] = None
) -> Progress:
    """Returns the caller's progress in the games with exactly these expansions, by default none.
    While they keep asking, their games are reviewed."""
    store, visitor = call.services.learning, call.visitor
    with as_invalid():
        shown = Rules(expansions=tuple(expansions or ()))
    if unreviewed := await store.unreviewed(visitor):
        call.services.idle_reviews.add(visitor, is_waiting=True)
    return progress_json(
        [entry.result for entry in await call.services.ledger.counted(visitor)],
        await store.reports(visitor),
        len(unreviewed),
        await store.mistakes(visitor),
        await store.puzzle_tries(visitor),
        time.time(),
        NAMES,
        await store.imported_wins(visitor),
        await store.expansions(visitor),
        shown,
    )


@router.get("/exercises/next")
async def next_exercise(
    call: Call, kind: MistakeKind | None = None, skip: Annotated[int, Query(ge=0)] = 0
) -> exercises.Exercise | None:
    """Returns the costliest exercise that is due, or of a `kind`, after skipping `skip` others."""
    now, mistakes = time.time(), await call.services.learning.mistakes(call.visitor)
    todo = [m for m in mistakes if (m.kind == kind if kind else m.is_due(now))][skip:]
    if not todo:
        return None
    return exercises.exercise_json(todo[0], (await call.table(todo[0].table)).game, len(todo))


@router.post("/exercises/{id}/{at}")
async def answer_exercise(
    id: str, at: int, body: AnswerExercise, call: Call
) -> exercises.ExerciseResult:
    """Judges an answer. A miss always counts, and a right answer only if the exercise was due."""
    store, reviews = call.services.learning, call.services.reviews
    mistakes = await store.mistakes(call.visitor)
    mistake = next((m for m in mistakes if m.table == id and at in m.steps), None)
    if mistake is None:
        raise NotFound(_GONE)
    table = await call.table(id)
    decisions = await reviews.stored(table)
    if at >= len(decisions):
        raise NotFound(_GONE)
    attempt = None if body.move is None else await reviews.attempt(table, at, body.move)
    is_right = bool(attempt and attempt["accepted"])
    if not is_right or mistake.is_due(time.time()):
        await store.answer(mistake, is_right)
    if attempt and not is_right:
        return {"attempt": attempt, "answer": None}
    answer = exercises.answer_json(table.game, at, decisions[at], reader_at(table, call.visitor))
    return {"attempt": attempt, "answer": answer}


@router.get("/puzzles/daily")
async def daily_puzzle(day: datetime.date, call: Call) -> puzzles.PuzzleLink:
    """Returns the puzzle of a date, which is the same for everyone."""
    id, tries = collection.daily(day).id, await call.services.learning.puzzle_tries(call.visitor)
    return {"id": id, "solved": next((t.solved for t in tries if t.puzzle == id), None)}


@router.get("/puzzles/next")
async def next_puzzle(
    call: Call,
    theme: collection.Theme | None = None,
    turns: Annotated[int | None, Query(ge=1, le=5)] = None,
    solo: bool | None = None,
    skip: Annotated[
        tuple[str, ...],
        Query(max_length=MOST_SKIPPED, description="The ids of skipped puzzles, oldest first."),
    ] = (),
) -> puzzles.PuzzleLink:
    """Returns a puzzle that the caller has not tried, near their rating."""
    tries = await call.services.learning.puzzle_tries(call.visitor)
    fitting = (
        puzzle
        for puzzle in collection.shipped().values()
        if theme in (None, *puzzle.themes)
        if turns in (None, puzzle.turns) and solo in (None, bool(puzzle.solo))
    )
    return {"id": puzzles.choose(fitting, tries, skip).id, "solved": None}


@router.get("/puzzles/{id}")
async def read_puzzle(id: str, call: Call) -> puzzles.Puzzle:
    """Returns a puzzle at its first position."""
    puzzle, tries = puzzles.find(id), await call.services.learning.puzzle_tries(call.visitor)
    return puzzles.puzzle_json(puzzle, puzzles.played(puzzle, ()), tries)


@router.post("/puzzles/{id}")
async def solve_puzzle(id: str, body: SolvePuzzle, call: Call) -> puzzles.Puzzle:
    """Judges the last step, and replies to it. A wrong step or giving up ends the first try."""
    puzzle, store = puzzles.find(id), call.services.learning
    judge = partial(puzzles.played, puzzle, tuple(body.moves))
    line = await call.services.puzzle_pool.start(
        partial(puzzles.shown, puzzle) if body.give_up else judge
    )
    if line.status != "open":
        await store.add_puzzle_try(call.visitor, puzzle, line.status == "solved")
    return puzzles.puzzle_json(puzzle, line, await store.puzzle_tries(call.visitor))


@router.get("/lessons/{name}")
async def lesson(name: lessons.Name) -> lessons.Lesson:
    """Returns a guided game, in which the learner has seat 0."""
    return await asyncio.to_thread(lessons.load, name)

"""The routes of hints, progress, exercises, puzzles and lessons."""

import datetime
import time
import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from typing_extensions import TypedDict

from splendor import loads
from splendor.analysis.explanations.voice import voice_at
from splendor.analysis.puzzles import collection
from splendor.analysis.puzzles.collection import Puzzle, Theme
from splendor.analysis.reviews.advice import MistakeKind, lines_of
from splendor.server import schemas as shared
from splendor.server.boards import log_entry, log_of, move_json, position_of, states_of
from splendor.server.coach import schemas
from splendor.server.coach.progress import progress_json, ratings
from splendor.server.coach.puzzles import played, puzzle_json, shown
from splendor.server.coach.schemas import AnswerExercise, SolvePuzzle
from splendor.server.context import Call
from splendor.server.infra.errors import NotFound, sentence
from splendor.server.reviews.views import advice_at, reader_at, step_at
from splendor.server.tables import commands, playing

router = APIRouter()


_GONE = "You have no such exercise; its game may have been deleted."


MOST_SKIPPED = 100

_FOLDER = files("splendor.server.coach") / "lessons"


@router.post("/tables/{id}/hint")
async def hint(id: str, body: schemas.AskHint, call: Call) -> schemas.Hint:
    """The move of `master`, which sees no deck, with a reason. It marks the game assisted."""
    table = await call.table(id)
    command = commands.TakeHint(call.visitor, body.version)
    playing.take_hint(table, command)  # Refused before the search, and not only after it.
    view = table.game.view(table.game.to_move)
    advice = await call.services.solvers.hint(view)
    live = await call.services.executor.execute(id, command)
    return {
        "version": live.table.version,
        "move": move_json(view, advice.move),
        "deed": advice.deed,
        "reason": sentence(advice.reason),
    }


@router.get("/progress")
async def progress(call: Call) -> schemas.Progress:
    """While the caller keeps asking, their latest games are reviewed."""
    store, visitor = call.services.learning, call.visitor
    if unreviewed := await store.unreviewed(visitor):
        call.services.idle_reviews.add(visitor, is_waiting=True)
    return progress_json(
        [entry.result for entry in await call.services.ledger.of(visitor)],
        await store.reports(visitor),
        len(unreviewed),
        await store.mistakes(visitor),
        await store.puzzle_tries(visitor),
        time.time(),
    )


@router.get("/exercises/next")
async def next_exercise(
    call: Call, kind: MistakeKind | None = None, skip: Annotated[int, Query(ge=0)] = 0
) -> schemas.Exercise | None:
    """The costliest that is due; or with a `kind`, the costliest of it after `skip` others."""
    now, mistakes = time.time(), await call.services.learning.mistakes(call.visitor)
    todo = [m for m in mistakes if (m.kind == kind if kind else m.is_due(now))][skip:]
    if not todo:
        return None
    game, at = (await call.table(todo[0].table)).game, todo[0].step
    before, move, after = step_at(game, at)
    names = list(voice_at(game, at).names)
    return {
        "table": todo[0].table,
        "at": at,
        "names": names,
        "position": position_of(before.view(before.mover)),
        "played": log_entry(before, move, after, names[before.mover]),
        "left": len(todo),
    }


@router.post("/exercises/{id}/{at}")
async def answer_exercise(
    id: str, at: int, body: AnswerExercise, call: Call
) -> schemas.ExerciseResult:
    """A miss always brings it back soon. A right answer counts only if it was due."""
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
    before, best = step_at(table.game, at)[0], lines_of(decisions[at])[0][0]
    advice = advice_at(table.game, at, decisions[at], reader_at(table, call.visitor)) or ""
    answer: schemas.Solved = {"best": move_json(before.view(before.mover), best), "advice": advice}
    return {"attempt": attempt, "answer": answer}


@router.get("/puzzles/daily")
async def daily_puzzle(day: datetime.date, call: Call) -> schemas.PuzzleLink:
    """The same for everyone on this date."""
    id, tries = collection.daily(day).id, await call.services.learning.puzzle_tries(call.visitor)
    return {"id": id, "solved": next((t.solved for t in tries if t.puzzle == id), None)}


@router.get("/puzzles/next")
async def next_puzzle(
    call: Call,
    theme: Theme | None = None,
    turns: Annotated[int | None, Query(ge=1, le=3)] = None,
    solo: bool | None = None,
    skip: Annotated[
        tuple[str, ...],
        Query(max_length=MOST_SKIPPED, description="The ids of those passed over, oldest first."),
    ] = (),
) -> schemas.PuzzleLink:
    """One that the caller has not tried, near their rating. Skipped ones come last, in turn."""
    tries = await call.services.learning.puzzle_tries(call.visitor)
    seen = {tried.puzzle for tried in tries}
    fitting = {
        id: puzzle
        for id, puzzle in collection.shipped().items()
        if id not in seen and theme in (None, *puzzle.themes)
        if turns in (None, puzzle.turns) and solo in (None, bool(puzzle.solo))
    }
    fresh = (puzzle for id, puzzle in fitting.items() if id not in skip)
    skipped = (fitting[id] for id in skip if id in fitting)
    if not (puzzle := collection.nearest(fresh, ratings(tries)[-1]) or next(skipped, None)):
        raise NotFound("No puzzle of this kind is left that you have not tried.")
    return {"id": puzzle.id, "solved": None}


@router.get("/puzzles/{id}")
async def read_puzzle(id: str, call: Call) -> schemas.Puzzle:
    """Its first position."""
    puzzle, tries = _find(id), await call.services.learning.puzzle_tries(call.visitor)
    return puzzle_json(puzzle, played(puzzle, ()), tries)


@router.post("/puzzles/{id}")
async def solve_puzzle(id: str, body: SolvePuzzle, call: Call) -> schemas.Puzzle:
    """Judges the last step, and replies to it. A wrong step or giving up ends the first try."""
    puzzle, store = _find(id), call.services.learning
    line = await call.services.puzzle_pool.start(
        lambda: shown(puzzle) if body.give_up else played(puzzle, tuple(body.moves))
    )
    if line.status != "open":
        await store.add_puzzle_try(call.visitor, puzzle, line.status == "solved")
    return puzzle_json(puzzle, line, await store.puzzle_tries(call.visitor))


def _find(id: str) -> Puzzle:
    if not (puzzle := collection.shipped().get(id)):
        raise NotFound("There is no such puzzle.")
    return puzzle


class Stop(TypedDict):
    at: int
    """How many steps are played before it is shown."""
    title: str
    text: str
    task: bool
    """Whether the learner plays the next step, or only reads."""


class Lesson(shared.Replay):
    names: list[str]
    stops: list[Stop]


@router.get("/lessons/{name}")
def lesson(name: Literal["basics", "solo"]) -> Lesson:
    """A guided game for seat 0."""
    return _load(name)


@cache
def _load(name: str) -> Lesson:
    game = loads((_FOLDER / f"{name}.splendor").read_bytes())
    script = tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return {
        "names": game.names,
        "positions": [position_of(state.view(0)) for state in states_of(game)],
        "log": log_of(game),
        "stops": script["stops"],
    }

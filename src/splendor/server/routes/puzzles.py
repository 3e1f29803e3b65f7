"""Puzzles. The server keeps only how each first try ended, so a step comes with those before it."""

import datetime
from typing import Annotated

from fastapi import APIRouter, Query

from splendor.analysis.puzzles import collection
from splendor.analysis.puzzles.collection import Puzzle, Theme
from splendor.server.errors import NotFound
from splendor.server.players.learning import ratings
from splendor.server.routes.context import Call
from splendor.server.schemas import learning
from splendor.server.schemas.requests import SolvePuzzle
from splendor.server.views.puzzles import played, puzzle_json, shown

router = APIRouter(prefix="/puzzles")

MOST_SKIPPED = 100


@router.get("/daily")
async def daily_puzzle(day: datetime.date, call: Call) -> learning.PuzzleLink:
    """The same for everyone on this date."""
    id, tries = collection.daily(day).id, await call.services.learning.puzzle_tries(call.visitor)
    return {"id": id, "solved": next((t.solved for t in tries if t.puzzle == id), None)}


@router.get("/next")
async def next_puzzle(
    call: Call,
    theme: Theme | None = None,
    turns: Annotated[int | None, Query(ge=1, le=3)] = None,
    solo: bool | None = None,
    skip: Annotated[
        tuple[str, ...],
        Query(max_length=MOST_SKIPPED, description="The ids of those passed over, oldest first."),
    ] = (),
) -> learning.PuzzleLink:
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


@router.get("/{id}")
async def read_puzzle(id: str, call: Call) -> learning.Puzzle:
    """Its first position."""
    puzzle, tries = _find(id), await call.services.learning.puzzle_tries(call.visitor)
    return puzzle_json(puzzle, played(puzzle, ()), tries)


@router.post("/{id}")
async def solve_puzzle(id: str, body: SolvePuzzle, call: Call) -> learning.Puzzle:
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

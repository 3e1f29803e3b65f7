"""A player's progress, and their own mistakes as exercises."""

import time
from typing import Annotated

from fastapi import APIRouter, Query

from splendor.analysis.explanations.voice import voice_at
from splendor.analysis.reviews.advice import MistakeKind, lines_of
from splendor.server.errors import NotFound
from splendor.server.routes.context import Call
from splendor.server.schemas import learning
from splendor.server.schemas.requests import AnswerExercise
from splendor.server.views.position import log_entry, move_json, position_of
from splendor.server.views.progress import progress_json
from splendor.server.views.review import advice_at, reader_at, step_at

router = APIRouter()

_GONE = "You have no such exercise; its game may have been deleted."


@router.get("/progress")
async def progress(call: Call) -> learning.Progress:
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
) -> learning.Exercise | None:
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
) -> learning.ExerciseResult:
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
    answer: learning.Solved = {"best": move_json(before.view(before.mover), best), "advice": advice}
    return {"attempt": attempt, "answer": answer}

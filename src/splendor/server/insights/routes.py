"""The routes of a player's insights, and of the exercises that come from a finding."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec.structs import replace

from splendor.analysis.insights.report import Report, report_on
from splendor.server.coach.exercises import Exercise, exercise_json
from splendor.server.context import Call

router = APIRouter()


class Insights(Report):
    """What the caller's reviewed games have in common. A position's `game` is a table's id."""

    unreviewed: int
    """How many games still await their review. Ask again until this is 0."""


@router.get("/insights", response_model=Insights)
async def insights(call: Call) -> Response:
    """Returns the caller's insights. While they keep asking, their games are reviewed."""
    if unreviewed := await call.services.learning.unreviewed(call.visitor):
        call.services.idle_reviews.add(call.visitor, is_waiting=True)
    games = await call.services.summaries.of(call.visitor)
    return await call.answer(lambda: {**report_on(games), "unreviewed": len(unreviewed)})


@router.get("/insights/exercise")
async def finding_exercise(
    call: Call, finding: str, skip: Annotated[int, Query(ge=0)] = 0
) -> Exercise | None:
    """Returns the costliest exercise of the finding with this id, after skipping `skip` others."""
    games = await call.services.summaries.of(call.visitor)
    report = await call.services.game_pool.start(lambda: report_on(games))
    positions = next((f["positions"] for f in report["findings"] if f["id"] == finding), [])
    mistakes = await call.services.learning.mistakes(call.visitor)
    faults = {(mistake.table, step): mistake for mistake in mistakes for step in mistake.steps}
    todo = [at for found in positions if (at := (found["game"], found["step"])) in faults][skip:]
    if not todo:
        return None
    id, step = todo[0]
    mistake = replace(faults[id, step], step=step)
    return exercise_json(mistake, (await call.table(id)).game, len(todo))

"""The routes of a player's insights, and of the exercises that come from a finding."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from msgspec.structs import replace

from splendor.analysis.insights.report import Report, report_on
from splendor.rules.variant import Rules
from splendor.server.coach.exercises import Exercise, exercise_json
from splendor.server.coach.progress import PlayedWith, played_with
from splendor.server.context import Call
from splendor.server.infra.errors import as_invalid
from splendor.server.schemas import Expansion

router = APIRouter()


class Insights(Report):
    """What the caller's reviewed games have in common. A position's `game` is a table's id."""

    unreviewed: int
    """How many games still await their review. Ask again until this is 0."""
    played_with: list[PlayedWith]
    """Each set of expansions that the caller's reviewed games have."""


async def _chosen(expansions: Annotated[list[Expansion] | None, Query()] = None) -> tuple[str, ...]:
    with as_invalid():
        return Rules(expansions=tuple(expansions or ())).expansions


Chosen = Annotated[tuple[str, ...], Depends(_chosen)]


@router.get("/insights", response_model=Insights)
async def insights(call: Call, expansions: Chosen) -> Response:
    """Returns the insights from the caller's games with exactly these expansions, by default none.
    While they keep asking, their games are reviewed."""
    if unreviewed := await call.services.learning.unreviewed(call.visitor):
        call.services.idle_reviews.add(call.visitor, is_waiting=True)
    games = await call.services.summaries.of(call.visitor)
    others = {
        "unreviewed": len(unreviewed),
        "played_with": played_with(game.expansions for game in games.values()),
    }
    return await call.answer(lambda: {**report_on(games, expansions), **others})


@router.get("/insights/exercise")
async def finding_exercise(
    call: Call, finding: str, expansions: Chosen, skip: Annotated[int, Query(ge=0)] = 0
) -> Exercise | None:
    """Returns the costliest exercise of the finding with this id, after skipping `skip` others."""
    games = await call.services.summaries.of(call.visitor)
    report = await call.services.game_pool.start(lambda: report_on(games, expansions))
    positions = next((f["positions"] for f in report["findings"] if f["id"] == finding), [])
    mistakes = await call.services.learning.mistakes(call.visitor)
    faults = {(mistake.table, step): mistake for mistake in mistakes for step in mistake.steps}
    todo = [at for found in positions if (at := (found["game"], found["step"])) in faults][skip:]
    if not todo:
        return None
    id, step = todo[0]
    mistake = replace(faults[id, step], step=step)
    return exercise_json(mistake, (await call.table(id)).game, len(todo))

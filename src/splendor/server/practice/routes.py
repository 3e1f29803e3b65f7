"""The routes of Play on, of its score, and of drills."""

import secrets
from functools import partial

from fastapi import APIRouter, Response
from pydantic import Field

from splendor.messages import Message
from splendor.rules.variant import Rules
from splendor.server.analysis.routes import game_at
from splendor.server.analysis.schemas import Moment
from splendor.server.context import Call
from splendor.server.practice import play_on
from splendor.server.practice.drills import TURNS, Drill, DrillGame, PastDrill
from splendor.server.schemas import Strict
from splendor.server.solo.routes import require_unspoiled
from splendor.server.tables.table import NotYours
from splendor.server.tables.views import Table

router = APIRouter()

_SEEDS = 2**48


class AskScore(Moment):
    seat: int = 0


class PlayOn(AskScore):
    bot: str = "novice"
    reshuffle: bool = Field(True, description="Deal the cards that have not been seen anew.")


class PlayDrill(Strict):
    seed: int | None = Field(None, ge=0, lt=_SEEDS, description="Leave it out for a fresh deal.")
    moves: list[str] = Field([], max_length=3 * TURNS, description="The player's steps so far.")


@router.post("/analysis/play-on", status_code=201, response_model=Table)
async def play_on_from(body: PlayOn, call: Call) -> Response:
    """Opens a table at this position against bots. It is marked as assisted."""
    game, bots = await game_at(body, call), call.services.bots
    await require_unspoiled(game, call)
    await call.services.running_games.require_free(game)
    opened = await call.services.game_pool.start(
        lambda: play_on.first_try(game, body.seat, body.bot, body.reshuffle, call.visitor, bots)
    )
    return await call.open(opened)


@router.post("/analysis/score")
async def score_at(body: AskScore, call: Call) -> list[play_on.Tally]:
    """Returns how the caller has done when playing on from this position in this seat."""
    position = play_on.position_key(await game_at(body, call), body.seat)
    return play_on.score_of(await call.services.practice.tries(call.visitor, position))


@router.get("/tables/{id}/score")
async def score_of_table(id: str, call: Call) -> list[play_on.Tally]:
    """Returns the caller's score at the position where this table was played on, if it was."""
    store = call.services.practice
    facts = (await store.opened((await call.table(id)).id)).played_on
    return play_on.score_of(await store.tries(call.visitor, facts.position) if facts else ())


@router.post("/tables/{id}/again", status_code=201, response_model=Table)
async def play_on_again(id: str, call: Call) -> Response:
    """Opens another table at the position where this finished one was played on."""
    services = call.services
    if (await call.finished_table(id)).host != call.visitor:
        raise NotYours(Message("tables.retry_by_another"))
    last = await services.practice.opened(id)
    return await call.open(
        await services.game_pool.start(lambda: play_on.next_try(last, call.visitor, services.bots))
    )


@router.get("/drills")
async def past_drills(call: Call) -> list[PastDrill]:
    """Returns the caller's finished drills, oldest first."""
    return await call.services.practice.drills(call.visitor)


@router.post("/drills")
async def play_drill(body: PlayDrill, call: Call) -> Drill:
    """Returns a drill after the player's moves. The first try to finish a deal is kept."""
    seed = secrets.randbelow(_SEEDS) if body.seed is None else body.seed
    services, store = call.services, call.services.practice
    solvers, rules = services.solvers, Rules()
    drill = await solvers.review(rules, partial(DrillGame.after, seed, body.moves))
    answer = await solvers.review(rules, drill.to_json)
    if drill.is_finished:
        async with store.drill_lock:
            if not await store.drills(call.visitor, seed):
                await call.open(await solvers.review(rules, partial(drill.as_table, call.visitor)))
        for first in await store.drills(call.visitor, seed):
            kept = await call.table(first["table"])
            answer["result"], answer["is_repeat"] = first, kept.game.history != drill.game.history
    return answer

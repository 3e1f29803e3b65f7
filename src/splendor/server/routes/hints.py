"""A hint during a game, and the solver's word after it."""

from fastapi import APIRouter, Response

from splendor.server.errors import Conflict, NotFound, sentence
from splendor.server.routes.context import Call
from splendor.server.schemas import requests, responses
from splendor.server.tables import commands, playing
from splendor.server.tables.table import Table
from splendor.server.views.position import move_json
from splendor.server.views.replay import solution_json
from splendor.solo.hindsight import Hindsight

router = APIRouter(prefix="/tables/{id}")


@router.post("/hint")
async def hint(id: str, body: requests.AskHint, call: Call) -> responses.Hint:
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


@router.get("/hindsight")
async def hindsight(id: str, call: Call) -> responses.Hindsight:
    """For a lost game, the last turn from which the solver wins. It looks at the decks."""
    found = await _look_back(await call.table(id), call)
    return {"turn": found.turn, "proven": found.proven}


@router.get("/solution", response_model=responses.Solution)
async def solution(id: str, call: Call, rescue: bool = False) -> Response:
    """Once over: the line of the par, or with `rescue` the win from the turn of `hindsight`."""
    table = await call.table(id)
    challenge, turn = table.require_solo(), 1
    table.require_over()
    if rescue:
        found = await _look_back(table, call)
        challenge, turn = challenge._replace(line=found.line), found.turn or 1
    if not challenge.line:
        raise NotFound("No winning line is known for this game.")
    return await call.answer(lambda: solution_json(challenge, turn))


async def _look_back(table: Table, call: Call) -> Hindsight:
    challenge = table.require_solo()
    table.require_player(call.visitor, 0)
    table.require_over()
    if table.game.winners:
        raise Conflict("This game was won.")
    return await call.services.solvers.hindsight(table.id, table.game, challenge.line)

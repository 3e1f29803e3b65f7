"""Playing. An answer comes only once the change is on disk."""

from fastapi import APIRouter, Response

from splendor.server.routes.context import Call
from splendor.server.schemas import requests, responses
from splendor.server.tables import commands

router = APIRouter(prefix="/tables/{id}")


@router.post("/moves", response_model=responses.Table)
async def move(id: str, body: requests.Play, call: Call) -> Response:
    """Play one step. A `version` that is not the table's gets 409, so no move is played twice."""
    return await call.execute(id, commands.Play(call.visitor, body.move, body.version))


@router.post("/undo", response_model=responses.Table)
async def undo(id: str, body: requests.Undo, call: Call) -> Response:
    """In solo or against bots, go back to the start of the caller's last turn."""
    return await call.execute(id, commands.Undo(call.visitor, body.version))


@router.post("/resign", response_model=responses.Table)
async def resign(id: str, body: requests.Resign, call: Call) -> Response:
    """End the game, or with three or four players leave the seat to a bot."""
    return await call.execute(id, commands.Resign(call.visitor, body.seat))

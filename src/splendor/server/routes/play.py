"""Playing. An answer comes only once the change is on disk."""

from fastapi import APIRouter, Response

from splendor.server.routes.context import Call
from splendor.server.schemas import requests, responses
from splendor.server.tables import playing

router = APIRouter(prefix="/tables/{id}")


@router.post("/moves", response_model=responses.Table)
async def move(id: str, wish: requests.Play, call: Call) -> Response:
    """Play one step. A `version` that is not the table's gets 409, so no move is played twice."""
    room = await call.hall.change(
        id, lambda table: playing.play(table, call.visitor, wish.move, wish.version)
    )
    return call.show(room)


@router.post("/undo", response_model=responses.Table)
async def undo(id: str, wish: requests.Undo, call: Call) -> Response:
    """In solo or against bots, go back to the start of the caller's last turn."""
    room = await call.hall.change(id, lambda table: playing.undo(table, call.visitor, wish.version))
    return call.show(room)


@router.post("/resign", response_model=responses.Table)
async def resign(id: str, wish: requests.Resign, call: Call) -> Response:
    """End the game, or with three or four players leave the seat to a bot."""
    room = await call.hall.change(id, lambda table: playing.resign(table, call.visitor, wish.seat))
    return call.show(room)

"""Playing. An answer comes only once the change is on disk."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError

from splendor.server.routes.context import Call, call_of
from splendor.server.schemas import requests, responses
from splendor.server.tables import commands

router = APIRouter(prefix="/tables/{id}")


class _MoveRoute(APIRoute):
    """A well-formed move skips FastAPI's solving of parameters, a seventh of its cost."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        usual = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await usual(request)
            try:
                body = requests.Play.model_validate_json(await request.body())
            except ValidationError:
                return await usual(request)
            return await move(request.path_params["id"], body, await call_of(request))

        return handle


async def move(id: str, body: requests.Play, call: Call) -> Response:
    """Play one step. A `version` that is not the table's gets 409, so no move is played twice."""
    return await call.execute(id, commands.Play(call.visitor, body.move, body.version))


router.add_api_route(
    "/moves",
    move,
    methods=["POST"],
    response_model=responses.Table,
    route_class_override=_MoveRoute,
)


@router.post("/undo", response_model=responses.Table)
async def undo(id: str, body: requests.Undo, call: Call) -> Response:
    """In solo or against bots, go back to the start of the caller's last turn."""
    return await call.execute(id, commands.Undo(call.visitor, body.version))


@router.post("/resign", response_model=responses.Table)
async def resign(id: str, body: requests.Resign, call: Call) -> Response:
    """End the game, or with three or four players leave the seat to a bot."""
    return await call.execute(id, commands.Resign(call.visitor, body.seat))

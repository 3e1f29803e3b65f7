"""A table in other forms: its record, its replay and its link."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from splendor import dumps
from splendor.server.routes.context import Call, sending
from splendor.server.routes.qr import SVG, qr_image
from splendor.server.schemas import responses
from splendor.server.views.replay import replay_for

router = APIRouter(prefix="/tables/{id}")


@router.get("/record", **sending("text/plain"))
async def record(id: str, call: Call) -> Response:
    """The game as a `.splendor` file. It shows the decks, so only once the game is over."""
    table = await call.finished_table(id)
    download = {"Content-Disposition": f'attachment; filename="{table.id}.splendor"'}
    return PlainTextResponse(dumps(table.game), headers=download)


@router.get("/replay", response_model=responses.Replay)
async def replay(id: str, call: Call, movers: bool = False) -> Response:
    """Every position of a finished game, as the caller saw it, or with `movers` its mover."""
    table = await call.finished_table(id)
    return await call.answer(lambda: replay_for(call.visitor, table, movers))


@router.get("/qr.svg", **sending(SVG))
async def qr_code(id: str, call: Call) -> Response:
    """The link to share, for a phone's camera."""
    table = await call.table(id)
    return await qr_image(call, f"/t/{table.id}")

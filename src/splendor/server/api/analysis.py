"""The analysis board and the position editor. Only `play-on` stores anything."""

import asyncio
from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json

from splendor.rules.game import Game
from splendor.rules.sketches.following import unknown_cards
from splendor.server.analysis import drafts, lines, shapes
from splendor.server.analysis.searches import Searches
from splendor.server.api.context import Call
from splendor.server.errors import Conflict
from splendor.server.shapes import Table
from splendor.server.tables import opening

router = APIRouter()

_RECORD = {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}


@router.get("/tables/{id}/analysis", response_model=shapes.Line)
async def analyse_table(id: str, call: Call, request: Request) -> Response:
    """Once over: the record, and every position from the mover's view."""
    table = (await call.hall.find(id)).table
    table.require_over()
    return await _answer(request, lambda: lines.line_of(table.game))


@router.post("/analysis/record", response_model=shapes.Line, openapi_extra={"requestBody": _RECORD})
async def analyse_record(request: Request) -> Response:
    """The same for the bytes of any record."""
    record = await request.body()
    return await _answer(request, lambda: lines.line_of(opening.read_game(record)))


@router.post("/analysis/position", response_model=shapes.Drafted)
async def draft_position(draft: shapes.Draft, request: Request) -> Response:
    """The record of a position, or why it cannot be."""
    return await _answer(request, lambda: drafts.drafted(draft))


@router.post("/analysis/move", response_model=shapes.Line | shapes.Question)
async def try_move(wish: shapes.TryMove, request: Request) -> Response:
    """The line that leaves the record with this move. Unknown decks first ask for the card."""
    return await _answer(request, lambda: lines.tried(wish))


@router.post("/analysis/name", response_model=shapes.Line | shapes.Question)
async def name_card(wish: shapes.NameCard, request: Request) -> Response:
    """The same line, with one of the mover's unseen reserves named."""
    return await _answer(request, lambda: lines.named(wish))


@router.post("/analysis/best")
async def best_moves(wish: shapes.AskBest, request: Request) -> shapes.Best:
    """From the mover's view. Ask again with `beyond` for a deeper look, until it is `final`."""
    game = await _game_at(wish, request)
    if game.over:
        raise Conflict("The game is over.")
    best = await _searches(request).best(game.view(game.to_move), wish.beyond)
    unknown = unknown_cards(game)
    return {**best, "moves": [m for m in best["moves"] if m["move"]["card"] not in unknown]}


@router.post("/analysis/play-on", status_code=201, response_model=Table)
async def play_on(wish: shapes.PlayOn, call: Call, request: Request) -> Response:
    """A new table from this moment, against bots. It is assisted."""
    game, hall = await _game_at(wish, request), call.hall
    table = await _searches(request).desk.start(
        lambda: opening.played_on(game, wish.seat, wish.bot, call.visitor, hall.bots)
    )
    return call.show(await hall.add(table, call.address), 201)


def _searches(request: Request) -> Searches:
    searches: Searches = request.app.state.searches
    return searches


def _game_at(moment: shapes.Moment, request: Request) -> asyncio.Future[Game]:
    desk = _searches(request).desk
    return desk.start(lambda: opening.rewound(opening.read_game(moment.record), moment.at))


async def _answer(request: Request, work: Callable[[], object]) -> Response:
    answer = await _searches(request).desk.start(lambda: to_json(work()))
    return Response(answer, media_type="application/json")

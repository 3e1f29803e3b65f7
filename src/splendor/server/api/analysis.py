"""The analysis board and the position editor. Only `play-on` stores anything."""

import asyncio

from fastapi import APIRouter, Request, Response

from splendor.rules.game import Game
from splendor.rules.sketches.following import unknown_cards
from splendor.server.analysis import drafts, lines, shapes
from splendor.server.api.context import RECORD_BODY, Call
from splendor.server.errors import Conflict
from splendor.server.shapes import Table
from splendor.server.tables import opening

router = APIRouter()


@router.get("/tables/{id}/analysis", response_model=shapes.Line)
async def analyse_table(id: str, call: Call) -> Response:
    """Once over: the record, and every position from the mover's view."""
    table = await call.finished_table(id)
    return await call.answer(lambda: lines.line_of(table.game))


@router.post("/analysis/record", response_model=shapes.Line, openapi_extra=RECORD_BODY)
async def analyse_record(request: Request, call: Call) -> Response:
    """The same for the bytes of any record."""
    record = await request.body()
    return await call.answer(lambda: lines.line_of(opening.read_game(record)))


@router.post("/analysis/position", response_model=shapes.Drafted)
async def draft_position(draft: shapes.Draft, call: Call) -> Response:
    """The record of a position, or why it cannot be."""
    return await call.answer(lambda: drafts.drafted(draft))


@router.post("/analysis/move", response_model=shapes.Line | shapes.Question)
async def try_move(wish: shapes.TryMove, call: Call) -> Response:
    """The line that leaves the record with this move. Unknown decks first ask for the card."""
    return await call.answer(lambda: lines.tried(wish))


@router.post("/analysis/name", response_model=shapes.Line | shapes.Question)
async def name_card(wish: shapes.NameCard, call: Call) -> Response:
    """The same line, with one of the mover's unseen reserves named."""
    return await call.answer(lambda: lines.named(wish))


@router.post("/analysis/best")
async def best_moves(wish: shapes.AskBest, call: Call) -> shapes.Best:
    """From the mover's view. Ask again with `beyond` for a deeper look, until it is `final`."""
    game = await _game_at(wish, call)
    if game.over:
        raise Conflict("The game is over.")
    best = await call.searches.best(game.view(game.to_move), wish.beyond)
    unknown = unknown_cards(game)
    return {**best, "moves": [m for m in best["moves"] if m["move"]["card"] not in unknown]}


@router.post("/analysis/play-on", status_code=201, response_model=Table)
async def play_on(wish: shapes.PlayOn, call: Call) -> Response:
    """A new table from this moment, against bots. It is assisted."""
    game, hall = await _game_at(wish, call), call.hall
    table = await hall.desk.start(
        lambda: opening.played_on(game, wish.seat, wish.bot, call.visitor, hall.bots)
    )
    return await call.add(table)


def _game_at(moment: shapes.Moment, call: Call) -> asyncio.Future[Game]:
    desk = call.hall.desk
    return desk.start(lambda: opening.rewound(opening.read_game(moment.record), moment.at))

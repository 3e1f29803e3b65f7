"""The analysis board and the position editor. Only `play-on` stores anything."""

import asyncio

from fastapi import APIRouter, Request, Response

from splendor.analysis.explanations.voice import voice_at
from splendor.records.setup_position.draws import unknown_cards
from splendor.rules.game import Game
from splendor.server.analysis import lines, schemas
from splendor.server.context import RECORD_BODY, Call
from splendor.server.infra.errors import Conflict
from splendor.server.solo.routes import require_unspoiled
from splendor.server.tables import opening
from splendor.server.tables.schemas import Table

router = APIRouter()


@router.get("/tables/{id}/analysis", response_model=schemas.Line)
async def analyse_table(id: str, call: Call) -> Response:
    """Once over: the record, and every position from the mover's view."""
    table = await call.finished_table(id)
    return await call.answer(lambda: lines.line_of(table.game))


@router.post("/analysis/record", response_model=schemas.ImportedLine, openapi_extra=RECORD_BODY)
async def analyse_record(request: Request, call: Call) -> Response:
    """The same for the bytes of any record, with notes on the lines that were not strict.

    A body of the type `text/vnd.splendor`, as from a link, is read by the strict parser alone.
    """
    record = await request.body()
    strict = request.headers.get("content-type") == "text/vnd.splendor"
    return await call.answer(lambda: lines.imported_line(record, strict))


@router.post("/analysis/position", response_model=schemas.Drafted)
async def draft_position(draft: schemas.Draft, call: Call) -> Response:
    """The record of a position, or why it cannot be."""
    return await call.answer(lambda: lines.drafted(draft))


@router.post("/analysis/move", response_model=schemas.Line | schemas.Question)
async def try_move(body: schemas.TryMove, call: Call) -> Response:
    """The line that leaves the record with this move. Unknown decks first ask for the card."""
    return await call.answer(lambda: lines.tried(body))


@router.post("/analysis/name", response_model=schemas.Line | schemas.Question)
async def name_card(body: schemas.NameCard, call: Call) -> Response:
    """The same line, with one of the mover's unseen reserves named."""
    return await call.answer(lambda: lines.named(body))


@router.post("/analysis/cut", response_model=schemas.Line)
async def cut_line(body: schemas.Cut, call: Call) -> Response:
    """The line without its later steps, and if asked ended there."""
    return await call.answer(lambda: lines.cut(body))


@router.post("/analysis/correct", response_model=schemas.Line)
async def correct_piece(body: schemas.Correction, call: Call) -> Response:
    """The same turns, with a card or noble that was entered wrongly put right."""
    return await call.answer(lambda: lines.corrected(body))


@router.post("/analysis/best")
async def best_moves(body: schemas.AskBest, call: Call) -> schemas.Best:
    """From the mover's view. Ask again with `beyond` for a deeper look, until it is `final`."""
    game = await _game_at(body, call)
    if game.over:
        raise Conflict("The game is over.")
    view, unknown = game.view(game.to_move), unknown_cards(game)
    voice = None if game.rules.solo else voice_at(game, body.at)
    best = await call.services.searches.best(view, body.beyond, call.visitor, voice, unknown)
    return {**best, "moves": [m for m in best["moves"] if m["move"]["card"] not in unknown]}


@router.post("/analysis/play-on", status_code=201, response_model=Table)
async def play_on(body: schemas.PlayOn, call: Call) -> Response:
    """A new table from this moment, against bots. It is assisted."""
    game, services = await _game_at(body, call), call.services
    await require_unspoiled(game, call)
    opened = await services.game_pool.start(
        lambda: opening.played_on(game, body.seat, body.bot, call.visitor, services.bots)
    )
    return await call.open(opened)


def _game_at(moment: schemas.Moment, call: Call) -> asyncio.Future[Game]:
    pool = call.services.game_pool
    return pool.start(lambda: opening.rewound(opening.read_game(moment.record), moment.at))

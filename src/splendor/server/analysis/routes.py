"""The routes of the analysis board and the position editor. They store nothing."""

import asyncio

from fastapi import APIRouter, Request, Response

from splendor.analysis.explanations.voice import voice_at
from splendor.messages import Message
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.refusal import checked
from splendor.rules.state import View
from splendor.server.analysis import editor, lines, schemas
from splendor.server.context import RECORD_BODY, Call
from splendor.server.infra.errors import Conflict, as_invalid
from splendor.server.tables import opening
from splendor.server.tables.dates import dated

router = APIRouter()


@router.get("/tables/{id}/analysis", response_model=schemas.Line)
async def analyse_table(id: str, call: Call) -> Response:
    """Returns a finished game's record, and every position as its mover saw it."""
    game = dated(await call.finished_table(id), await call.services.store.ended(id))
    return await call.answer(lambda: lines.line_of(game))


@router.post("/analysis/record", response_model=schemas.ImportedLine, openapi_extra=RECORD_BODY)
async def analyse_record(request: Request, call: Call) -> Response:
    """Reads a record's bytes into a line, with notes on whatever was not strict.

    A body of the type `text/vnd.splendor`, as from a link, is read by the strict parser alone.
    """
    record = await request.body()
    strict = request.headers.get("content-type") == "text/vnd.splendor"
    return await call.answer(lambda: lines.imported_line(record, strict))


@router.post("/analysis/position", response_model=editor.Drafted)
async def draft_position(draft: editor.Draft, call: Call) -> Response:
    """Returns the record of a position, or says why the position cannot occur."""
    return await call.answer(lambda: editor.drafted(draft))


@router.post("/analysis/move", response_model=schemas.Line | schemas.Question)
async def try_move(body: schemas.TryMove, call: Call) -> Response:
    """Returns the line that branches with this move. If the decks are unknown, it asks first."""
    return await call.answer(lambda: lines.tried(body))


@router.post("/analysis/name", response_model=schemas.Line | schemas.Question)
async def name_card(body: schemas.NameCard, call: Call) -> Response:
    """Returns the line with one of the mover's unseen reserves named."""
    return await call.answer(lambda: lines.named(body))


@router.post("/analysis/cut", response_model=schemas.Line)
async def cut_line(body: schemas.Cut, call: Call) -> Response:
    """Returns the line without its later steps, and ends the game there if asked to."""
    return await call.answer(lambda: lines.cut(body))


@router.post("/analysis/correct", response_model=schemas.Line)
async def correct_piece(body: schemas.Correction, call: Call) -> Response:
    """Replays the line with another card or noble in place of one that was entered wrongly."""
    return await call.answer(lambda: lines.corrected(body))


@router.post("/analysis/best")
async def best_moves(body: schemas.AskBest, call: Call) -> schemas.Best:
    """Returns the mover's best moves, and figures for the move played and for those in `also`.

    Ask again with `beyond` for a deeper pass, until `final`.
    """
    game, played = await call.services.game_pool.start(lambda: _with_next_move(body))
    view = await _view_to_analyse(game, call)
    with as_invalid():
        also = [*played, *(checked(view, move) for move in body.also)]
    voice = None if game.rules.solo else voice_at(game, body.at)
    return await call.services.searches.best(view, body.beyond, call.visitor, voice, also)


@router.post("/analysis/compare")
async def compare_lines(body: schemas.Compare, call: Call) -> schemas.Comparison:
    """Plays two lines out on the same draws. Ask again until the answer has all your `draws`."""
    view = await _view_to_analyse(await game_at(body, call), call)
    return await call.services.comparisons.advance(view, body)


def game_at(moment: schemas.Moment, call: Call) -> asyncio.Future[Game]:
    return call.services.game_pool.start(lambda: _with_next_move(moment)[0])


def _with_next_move(moment: schemas.Moment) -> tuple[Game, tuple[Move, ...]]:
    """Returns the game at a moment, and the record's next move if it has one."""
    game = opening.read_game(moment.record)
    return opening.rewound(game, moment.at), game.history[moment.at : moment.at + 1]


async def _view_to_analyse(game: Game, call: Call) -> View:
    if game.over:
        raise Conflict(Message("analysis.game_over"))
    await call.services.running_games.require_free(game)
    return game.known_view(game.to_move)

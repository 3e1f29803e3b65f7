"""The review of a finished game, and second tries at its moments."""

from fastapi import APIRouter, Response

from splendor.server.errors import Invalid
from splendor.server.routes.context import Call
from splendor.server.schemas.requests import AdvanceReview, TryMove
from splendor.server.schemas.responses import Attempt, Lines, Review
from splendor.server.views.review import lines_json, reader_at, review_json

router = APIRouter(prefix="/tables/{id}/review")


@router.get("", response_model=Review)
async def read_review(id: str, call: Call) -> Response:
    """As much of the review as is stored. It starts no work."""
    table = await call.table(id)
    decisions = await call.services.reviews.stored(table)
    reader = reader_at(table, call.visitor)
    return await call.answer(lambda: review_json(table.game, decisions, 0, reader))


@router.post("", response_model=Review)
async def advance_review(id: str, body: AdvanceReview, call: Call) -> Response:
    """The next decisions. Ask until `seats` is set; to cancel, stop asking."""
    table = await call.table(id)
    decisions = await call.services.reviews.beyond(table, body.known, body.afresh)
    # A caller who knows more than there is had it from an older reviewer, and starts over.
    first = body.known if body.known <= len(decisions) else 0
    reader = reader_at(table, call.visitor)
    return await call.answer(lambda: review_json(table.game, decisions, first, reader))


@router.post("/tries")
async def try_again(id: str, body: TryMove, call: Call) -> Attempt:
    """Grades another move at a moment of the game. Any that is no inaccuracy is accepted."""
    return await call.services.reviews.attempt(await call.finished_table(id), body.at, body.move)


@router.get("/lines", response_model=Lines)
async def expected_lines(id: str, at: int, call: Call) -> Response:
    """For a step that is reviewed."""
    table = await call.table(id)
    decisions = await call.services.reviews.stored(table)
    if at not in range(len(decisions)):
        raise Invalid("No such step of this game is reviewed.")
    return await call.answer(lambda: lines_json(table.game, at, decisions[at]))

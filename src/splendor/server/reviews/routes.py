"""The routes of a finished game's review, and of second tries at its moves."""

from fastapi import APIRouter, Response
from pydantic import Field

from splendor.messages import Message
from splendor.server.context import Call
from splendor.server.infra.errors import Invalid
from splendor.server.reviews.views import Attempt, Lines, Review, lines_json, reader_at, review_json
from splendor.server.schemas import Strict

router = APIRouter()


class AdvanceReview(Strict):
    known: int = Field(0, ge=0, description="How many decisions the caller has already.")


class TryAgain(Strict):
    at: int = Field(description="How many steps were played before the move.")
    move: str


@router.get("/tables/{id}/review", response_model=Review)
async def read_review(id: str, call: Call) -> Response:
    """Returns as much of the review as is stored. It starts no work."""
    table = await call.finished_table(id)
    decisions = await call.services.reviews.stored(table)
    reader = reader_at(table, call.visitor)
    return await call.answer(lambda: review_json(table.game, decisions, 0, reader))


@router.post("/tables/{id}/review", response_model=Review)
async def advance_review(id: str, body: AdvanceReview, call: Call) -> Response:
    """Returns the next decisions. Ask again until `seats` is set; to cancel, stop asking."""
    table = await call.finished_table(id)
    decisions = await call.services.reviews.beyond(table, body.known)
    # If the caller has more decisions than are stored, theirs are outdated, so all are sent again.
    first = body.known if body.known <= len(decisions) else 0
    reader = reader_at(table, call.visitor)
    return await call.answer(lambda: review_json(table.game, decisions, first, reader))


@router.post("/tables/{id}/review/tries")
async def try_again(id: str, body: TryAgain, call: Call) -> Attempt:
    """Grades another move at a step of the game, and accepts it unless it is a fault."""
    return await call.services.reviews.attempt(await call.finished_table(id), body.at, body.move)


@router.get("/tables/{id}/review/lines", response_model=Lines)
async def expected_lines(id: str, at: int, call: Call) -> Response:
    """Returns the play expected after a reviewed step's best move, and after the move played."""
    table = await call.finished_table(id)
    decisions = await call.services.reviews.stored(table)
    if at not in range(len(decisions)):
        raise Invalid(Message("review.step_not_reviewed"))
    return await call.answer(lambda: lines_json(table.game, at, decisions[at]))

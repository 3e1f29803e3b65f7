"""The review of a finished game, and second tries at its moments."""

from fastapi import APIRouter, Response

from splendor.records.setup_position.draws import unknown_cards
from splendor.rules.checking import checked
from splendor.server.errors import Invalid, as_invalid
from splendor.server.routes.context import Call
from splendor.server.schemas.requests import AdvanceReview, TryMove
from splendor.server.schemas.responses import Attempt, Review
from splendor.server.views.review import review_json

router = APIRouter(prefix="/tables/{id}/review")


@router.get("", response_model=Review)
async def read_review(id: str, call: Call) -> Response:
    """As much of the review as is stored. It starts no work."""
    table = await call.table(id)
    decisions = await call.services.reviews.stored(table)
    return await call.answer(lambda: review_json(table.game, decisions, first=0))


@router.post("", response_model=Review)
async def advance_review(id: str, body: AdvanceReview, call: Call) -> Response:
    """The next decisions. Ask until `seats` is set; to cancel, stop asking."""
    table = await call.table(id)
    decisions = await call.services.reviews.beyond(table, body.known)
    # A caller who knows more than there is had it from an older reviewer, and starts over.
    first = body.known if body.known <= len(decisions) else 0
    return await call.answer(lambda: review_json(table.game, decisions, first))


@router.post("/tries")
async def try_again(id: str, body: TryMove, call: Call) -> Attempt:
    """Grades another move at a moment of the game. Any that is no inaccuracy is accepted."""
    table = await call.finished_table(id)
    if body.at not in range(table.game.step_count):
        raise Invalid("This game has no such step.")
    before, _, _ = next(table.game.steps(body.at))
    with as_invalid():
        move = checked(before, body.move, before.legal_moves())
    view, unknown = before.view(before.mover), unknown_cards(table.game)
    return await call.services.solvers.attempt(view, move, unknown)

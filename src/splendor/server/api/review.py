"""The review of a finished game, and second tries at its moments."""

import asyncio
from itertools import islice

from fastapi import APIRouter

from splendor.review.report import FAULTS, Decision, seat_reports
from splendor.rules.checking import checked
from splendor.rules.errors import IllegalMove
from splendor.rules.legal import legal_moves
from splendor.server.api.context import Call
from splendor.server.errors import Invalid, sentence
from splendor.server.requests import AdvanceReview, TryMove
from splendor.server.shapes import Attempt, Review
from splendor.server.tables.table import Table

router = APIRouter(prefix="/review")


@router.get("")
async def read_review(id: str, call: Call) -> Review:
    """As much of the review as is stored. It starts no work."""
    table = (await call.hall.find(id)).table
    return await _review_json(table, await call.hall.reviews.stored(table), first=0)


@router.post("")
async def advance_review(id: str, wish: AdvanceReview, call: Call) -> Review:
    """The next decisions. Ask until `seats` is set; to cancel, stop asking."""
    table = (await call.hall.find(id)).table
    decisions = await call.hall.reviews.beyond(table, wish.known)
    # A caller who knows more than there is had it from an older reviewer, and starts over.
    return await _review_json(table, decisions, wish.known if wish.known <= len(decisions) else 0)


@router.post("/tries")
async def try_again(id: str, wish: TryMove, call: Call) -> Attempt:
    """Grades another move at a moment of the game. Any that is no inaccuracy is accepted."""
    table = (await call.hall.find(id)).table
    table.require_over()
    if wish.at not in range(len(table.log)):
        raise Invalid("This game has no such step.")
    before, _, _ = next(islice(table.game.steps(), wish.at, None))
    try:
        move = checked(before, wish.move, legal_moves(before))
    except IllegalMove as refusal:
        raise Invalid(sentence(str(refusal))) from None
    graded = await call.hall.solvers.grade(before.view(before.mover), move)
    return {"accepted": graded.mark not in FAULTS, "mark": graded.mark, "loss": graded.loss}


async def _review_json(table: Table, decisions: list[Decision], first: int) -> Review:
    game, seats = table.game, None
    if len(decisions) == len(table.log):
        seats = await asyncio.to_thread(seat_reports, decisions, game.names, game.winners)
    return {"first": first, "decisions": decisions[first:], "seats": seats}

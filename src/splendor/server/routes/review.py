"""The review of a finished game, and second tries at its moments."""

from itertools import islice

from fastapi import APIRouter

from splendor.analysis.reviews.report import Decision, seat_reports
from splendor.rules.checking import checked
from splendor.rules.legal import legal_moves
from splendor.server.errors import Invalid, as_invalid
from splendor.server.routes.context import Call
from splendor.server.schemas.requests import AdvanceReview, TryMove
from splendor.server.schemas.responses import Attempt, Review
from splendor.server.tables.table import Table

router = APIRouter(prefix="/tables/{id}/review")


@router.get("")
async def read_review(id: str, call: Call) -> Review:
    """As much of the review as is stored. It starts no work."""
    table = await call.table(id)
    return _review_json(table, await call.hall.reviews.stored(table), first=0)


@router.post("")
async def advance_review(id: str, wish: AdvanceReview, call: Call) -> Review:
    """The next decisions. Ask until `seats` is set; to cancel, stop asking."""
    table = await call.table(id)
    decisions = await call.hall.reviews.beyond(table, wish.known)
    # A caller who knows more than there is had it from an older reviewer, and starts over.
    return _review_json(table, decisions, wish.known if wish.known <= len(decisions) else 0)


@router.post("/tries")
async def try_again(id: str, wish: TryMove, call: Call) -> Attempt:
    """Grades another move at a moment of the game. Any that is no inaccuracy is accepted."""
    table = await call.finished_table(id)
    if wish.at not in range(len(table.log)):
        raise Invalid("This game has no such step.")
    before, _, _ = next(islice(table.game.steps(), wish.at, None))
    with as_invalid():
        move = checked(before, wish.move, legal_moves(before))
    return await call.hall.solvers.attempt(before.view(before.mover), move)


def _review_json(table: Table, decisions: list[Decision], first: int) -> Review:
    game, seats = table.game, None
    if len(decisions) == len(table.log):
        seats = seat_reports(decisions, game.names, game.winners)
    return {"first": first, "decisions": decisions[first:], "seats": seats}

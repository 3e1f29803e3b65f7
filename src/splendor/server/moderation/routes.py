"""The routes with which players redeem an invitation and read what the host has decided."""

from typing import Annotated

from fastapi import APIRouter, Path
from typing_extensions import TypedDict

from splendor.server import schemas as shared
from splendor.server.context import Call
from splendor.server.moderation.views import RulingNotice, notice_json

router = APIRouter()

_MOST_NOTICES = 20


class Suspension(TypedDict):
    reason: str
    time: float


class Notices(TypedDict):
    suspension: Suspension | None
    """This is null unless the host has suspended the caller."""
    rulings: list[RulingNotice]
    """These are the latest rulings that changed the caller's games or rating, newest first."""


@router.post("/invitation", status_code=204)
async def redeem_invitation(body: shared.Claim, call: Call) -> None:
    """Makes the caller a member of a club that is by invitation only. `key` may be the link."""
    call.require_room()
    await call.services.moderator.access.admit(call.visitor, body.key, call.address)


@router.get("/me/notices")
async def read_notices(call: Call) -> Notices:
    """Tells the caller what the host has decided about them."""
    moderator, suspension = call.services.moderator, None
    if number := moderator.suspensions.entry_of(call.visitor):
        entry = await moderator.log.find(number)
        suspension = Suspension(reason=entry.reason or "", time=entry.time)
    notices = await moderator.notices.of(call.visitor, _MOST_NOTICES)
    rulings = [await notice_json(notice, call.services) for notice in notices]
    return {"suspension": suspension, "rulings": rulings}


@router.delete("/me/notices/{number}", status_code=204)
async def dismiss_notices(number: Annotated[int, Path(ge=0, le=10**15)], call: Call) -> None:
    """Dismisses the caller's notice with this number, and all earlier ones."""
    await call.services.moderator.notices.dismiss(call.visitor, number)

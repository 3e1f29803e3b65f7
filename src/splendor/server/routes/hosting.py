"""For whoever hosts: the health check, and the way in for `splendor admin`."""

from fastapi import APIRouter, Request

from splendor.server import admin
from splendor.server.errors import NotFound
from splendor.server.routes.context import Call
from splendor.server.schemas.club import Health

router = APIRouter()


@router.get("/health")
async def health(call: Call) -> Health:
    """It writes to the database, so a full or failing disk gives 507."""
    await call.services.flags.save()
    return {"status": "ok"}


@router.post("/admin/{action}", include_in_schema=False)
async def administer(action: str, request: Request, call: Call) -> admin.Rows:
    if call.caller.device != call.services.admin_device:
        raise NotFound("There is nothing at this address.")
    return await admin.ACTIONS[action](call.services, *await request.json())

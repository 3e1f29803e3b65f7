"""The health check, for a container or a monitor."""

from typing import Literal

from fastapi import APIRouter
from typing_extensions import TypedDict

from splendor.server.context import Call

router = APIRouter()


class Health(TypedDict):
    status: Literal["ok"]


@router.get("/health")
async def health(call: Call) -> Health:
    """Checks that the server can write to its database. A full or failing disk gives 507."""
    await call.services.timeouts.save()
    return {"status": "ok"}

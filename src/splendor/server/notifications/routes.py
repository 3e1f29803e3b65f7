"""The routes by which a device subscribes to pushes."""

from fastapi import APIRouter

from splendor.server import schemas as shared
from splendor.server.context import Call
from splendor.server.notifications.web_push import Subscription

router = APIRouter()


@router.get("/me/push")
async def push_key(call: Call) -> shared.Key:
    """Returns the server's public key, which a browser needs in order to subscribe."""
    return {"key": await call.services.club.pushes.public_key()}


@router.post("/me/push", status_code=204)
async def subscribe(body: Subscription, call: Call) -> None:
    """From now on, this device is told of the player's turns in games by link."""
    call.require_room()
    await call.services.club.pushes.subscribe(call.caller, body)


@router.delete("/me/push", status_code=204)
async def unsubscribe(call: Call) -> None:
    call.require_room()
    await call.services.club.pushes.subscribe(call.caller, None)

"""Taking and moving seats."""

from fastapi import APIRouter, Response

from splendor.server.routes.context import Call
from splendor.server.schemas import requests, responses
from splendor.server.tables import seating

router = APIRouter(prefix="/tables/{id}")


@router.post("/sit", response_model=responses.Table)
async def sit(id: str, wish: requests.Sit, call: Call) -> Response:
    """Take the first open seat."""
    room = await call.hall.change(id, lambda table: seating.sit(table, call.visitor, wish.name))
    return call.show(room)


@router.post("/seats/{seat}/bot", response_model=responses.Table)
async def hand_to_bot(id: str, seat: int, wish: requests.HandOver, call: Call) -> Response:
    """The host gives a bot an open seat, or that of a person who is not present."""
    async with call.hall.locked(id) as room:
        await call.hall.commit(
            room,
            lambda table: seating.hand_to_bot(
                table, call.visitor, seat, wish.bot, call.hall.bots, room.present
            ),
        )
    return call.show(room)


@router.get("/seats/{seat}/key")
async def seat_key(id: str, seat: int, call: Call) -> responses.SeatKey:
    """The key with which another device can claim the caller's seat."""
    room = await call.hall.find(id)
    return {"key": room.table.require_player(call.visitor, seat).key}


@router.post("/claim", response_model=responses.Table)
async def claim(id: str, wish: requests.Claim, call: Call) -> Response:
    """Move a seat to the caller, and with the host's seat that role. A key works once."""
    room = await call.hall.change(id, lambda table: seating.claim(table, call.visitor, wish.key))
    return call.show(room)

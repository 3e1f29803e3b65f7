"""Taking and moving seats."""

from fastapi import APIRouter, Response

from splendor.server.routes.context import Call
from splendor.server.schemas import requests, responses
from splendor.server.tables import commands
from splendor.server.tables.opening import new_holder

router = APIRouter(prefix="/tables/{id}")


@router.post("/sit", response_model=responses.Table)
async def sit(id: str, body: requests.Sit, call: Call) -> Response:
    """Take the first open seat. In a rated game, a player who has a name sits under that."""
    name = await call.own_name(body.name) if (await call.table(id)).terms.rated else body.name
    return await call.execute(id, commands.Sit(new_holder(call.visitor), name))


@router.post("/seats/{seat}/bot", response_model=responses.Table)
async def hand_to_bot(id: str, seat: int, body: requests.HandOver, call: Call) -> Response:
    """A seated person, or the host, gives a bot an open seat or an absent person's."""
    present = (await call.services.registry.find(id)).present
    command = commands.SeatBot(call.visitor, seat, body.bot, call.services.bots, present)
    return await call.execute(id, command)


@router.post("/seats/{seat}/free", response_model=responses.Table)
async def free_seat(id: str, seat: int, call: Call) -> Response:
    """Before the start, a seated person or the host opens an absent person's seat."""
    present = (await call.services.registry.find(id)).present
    return await call.execute(id, commands.FreeSeat(call.visitor, seat, present))


@router.post("/seats/{seat}/return", response_model=responses.Table)
async def return_to_seat(id: str, seat: int, call: Call) -> Response:
    """A person whose seat was given to a bot takes it back."""
    return await call.execute(id, commands.Return(call.visitor, seat))


@router.post("/join", response_model=responses.Table)
async def join(id: str, call: Call) -> Response:
    """Accept a rematch, at its new table. A move does the same, and deleting it declines."""
    return await call.execute(id, commands.Join(call.visitor))


@router.get("/seats/{seat}/key")
async def seat_key(id: str, seat: int, call: Call) -> responses.SeatKey:
    """The key with which another device can claim the caller's seat."""
    return {"key": (await call.table(id)).require_player(call.visitor, seat).key}


@router.post("/claim", response_model=responses.Table)
async def claim(id: str, body: requests.Claim, call: Call) -> Response:
    """Move a seat to the caller, and with the host's last seat that role. A key works once."""
    return await call.execute(id, commands.Claim(new_holder(call.visitor), body.key))

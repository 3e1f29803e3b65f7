"""Making, reading and deleting tables."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response

from splendor.server.errors import Damaged, Forbidden, NotFound
from splendor.server.routes.context import RECORD_BODY, Call
from splendor.server.schemas import requests, responses
from splendor.server.tables import opening, seating
from splendor.server.tables.table import Table

router = APIRouter()


@router.post("/tables", status_code=201, response_model=responses.Table)
async def create_table(wish: requests.NewTable, call: Call) -> Response:
    """A new table. Its game starts as soon as no seat is open."""
    table = opening.new_table(wish, call.visitor, call.hall.bots)
    if wish.winnable:
        table = await _made_winnable(table, call, wish.seed)
    return await call.add(table)


@router.post("/records", status_code=201, response_model=responses.Table, openapi_extra=RECORD_BODY)
async def open_record(request: Request, call: Call) -> Response:
    """A table from the bytes of a record, to step through or to play on."""
    record, hall = await request.body(), call.hall
    table = await hall.desk.start(
        lambda: opening.table_from_record(record, call.visitor, hall.bots)
    )
    return await call.add(table)


@router.get("/tables/{id}", response_model=responses.Table)
async def read_table(id: str, call: Call) -> Response:
    """Whoever knows the id may watch."""
    return call.show(await call.hall.find(id))


@router.delete("/tables/{id}", status_code=204)
async def delete_table(id: str, call: Call) -> None:
    """Take the table off the caller's list. It is deleted for good when it is on nobody's."""
    try:
        await call.hall.change(id, lambda table: seating.leave(table, call.visitor))
    except Damaged:
        await call.hall.store.unlist(id, call.visitor)  # The row stays, for whoever can mend it.


@router.post("/tables/{id}/rematch", response_model=responses.Table)
async def rematch(id: str, call: Call) -> Response:
    """A fresh deal for the same players, and the next one starts. Friends all get one table."""
    hall = call.hall
    old = await call.table(id)
    if call.visitor not in old.keepers:
        raise Forbidden("Only its players can ask for a rematch of this game.")
    old.require_over()
    if old.challenge:
        table = opening.rematch_of(old)
        if old.challenge.line:
            table = await _made_winnable(table, call)
        return await call.add(table, 200)
    async with hall.locked(id) as room:
        old = room.table
        if old.rematch:
            with suppress(NotFound):
                return call.show(await hall.find(old.rematch))
        new = await hall.add(opening.rematch_of(old), call.address)

        def point_the_way(table: Table) -> None:
            table.rematch = new.table.id

        if old.kind == "link":
            await hall.commit(room, point_the_way)
    return call.show(new)


@router.post("/tables/{id}/retry", response_model=responses.Table)
async def retry(id: str, call: Call, wish: requests.Retry | None = None) -> Response:
    """A new solo table with the same deal. From a later turn than the first, it is assisted."""
    old = await call.table(id)
    new = opening.retry_of(old, call.visitor, wish.turn if wish else 1)
    return await call.add(new, 200)


async def _made_winnable(table: Table, call: Call, seed: int | None = None) -> Table:
    challenge = await call.hall.solvers.winnable(table.game.rules, seed)
    return opening.solo_table(challenge, table.game.names[0], table.host, table.origin)

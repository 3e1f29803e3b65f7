"""Making, reading and deleting tables."""

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from splendor import dumps
from splendor.records.importers.bga import is_web_page
from splendor.rules.variant import Rules
from splendor.server.errors import Damaged, too_large
from splendor.server.limits import LARGEST_BODY
from splendor.server.routes.context import RECORD_BODY, Call
from splendor.server.routes.deals import require_unspoiled
from splendor.server.schemas import requests, responses
from splendor.server.schemas.analysis import ImportedTable
from splendor.server.tables import commands, opening, reopening
from splendor.server.tables.events import Opened
from splendor.server.tables.table import Table
from splendor.server.views.analysis import notes_of

router = APIRouter()


@router.post("/tables", status_code=201, response_model=responses.Table)
async def create_table(body: requests.NewTable, call: Call) -> Response:
    """A new table. Its game starts as soon as no seat is open."""
    opened = opening.new_table(body, call.visitor, call.services.bots)
    if body.rated:  # It is played under the player's own name, which a refused table must not give.
        for seat in body.seats:
            if seat.kind == "me":
                seat.name = await call.own_name(seat.name)
        opened = opening.new_table(body, call.visitor, call.services.bots)
    if body.winnable:
        opened = await _made_winnable(opened, opening.rules_of(body), call, body.seed)
    return await call.open(opened)


@router.post("/records", status_code=201, response_model=ImportedTable, openapi_extra=RECORD_BODY)
async def open_record(request: Request, call: Call, spoil: bool = False) -> Response:
    """A table from the bytes of a record or a saved replay page, to step through or play on."""
    record, services = await request.body(), call.services
    if len(record) > LARGEST_BODY and not is_web_page(record):
        raise too_large(LARGEST_BODY)
    game, notes = await services.game_pool.start(lambda: reopening.imported(record))
    if not spoil:
        await require_unspoiled(game, call)
    opened = await services.game_pool.start(
        lambda: reopening.table_from_record(dumps(game), call.visitor, services.bots)
    )
    table = msgspec.json.decode((await call.open(opened)).body)
    return JSONResponse(table | {"notes": notes_of(notes)}, 201)


@router.get("/tables/{id}", response_model=responses.Table)
async def read_table(id: str, call: Call, polling: bool = False) -> Response:
    """Whoever knows the id may watch. With `polling`, a player is present for five seconds."""
    live = await call.services.registry.find(id)
    if polling:
        live.polled_by(call.visitor)
    return call.show(live)


@router.delete("/tables/{id}", status_code=204)
async def delete_table(id: str, call: Call) -> None:
    """Take the table off the caller's list. It is deleted for good when it is on nobody's."""
    try:
        await call.services.executor.execute(id, commands.Leave(call.visitor))
    except Damaged:
        await call.services.store.unlist(id, call.visitor)  # It stays, for whoever can mend it.


@router.post("/tables/{id}/rematch", response_model=responses.Table)
async def rematch(id: str, call: Call) -> Response:
    """A fresh deal, offered to the same players, and the next one starts. All get one table."""
    opening.require_rematch_allowed(table := await call.table(id), call.visitor)
    people = await call.services.club.players.people(table.members) if table.terms.rated else {}
    names = {visitor: person["name"] for visitor, person in people.items()}

    async def make(old: Table) -> Opened:
        opened = opening.rematch_of(old, call.visitor, names)
        is_winnable = old.challenge and old.challenge.line
        return await _made_winnable(opened, old.game.rules, call) if is_winnable else opened

    opener, name = call.services.opener, names.get(call.visitor)
    return call.show(await opener.rematch(id, call.visitor, call.address, make, name))


@router.post("/tables/{id}/retry", response_model=responses.Table)
async def retry(id: str, call: Call, body: requests.Retry | None = None) -> Response:
    """A new solo table with the same deal. From a later turn than the first, it is assisted."""
    old = await call.table(id)
    return await call.open(reopening.retry_of(old, call.visitor, body.turn if body else 1), 200)


async def _made_winnable(solo: Opened, rules: Rules, call: Call, seed: int | None = None) -> Opened:
    solvers, store = call.services.solvers, call.services.store
    for challenge in solvers.stock(rules) if seed is None else ():
        if not await store.first_table(call.visitor, challenge.deal):
            return opening.with_deal(solo, challenge)
    return opening.with_deal(solo, await solvers.winnable(rules, seed))

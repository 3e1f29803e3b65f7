"""The routes of tables."""

import math
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from splendor import dumps
from splendor.records.importers.bga import is_web_page
from splendor.rules.variant import Rules
from splendor.server import schemas as shared
from splendor.server.analysis.lines import notes_of
from splendor.server.analysis.schemas import ImportedTable
from splendor.server.context import RECORD_BODY, SVG, Call, qr_image, sending
from splendor.server.infra.errors import Damaged, too_large
from splendor.server.infra.limits import LARGEST_BODY
from splendor.server.solo.routes import require_unspoiled
from splendor.server.tables import commands, opening, schemas
from splendor.server.tables.events import Opened
from splendor.server.tables.opening import new_holder
from splendor.server.tables.table import Table
from splendor.server.tables.views import replay_for, summary_for

router = APIRouter()


_MOST_IN_LOBBY, _MOST_LOOKED_AT = 50, 500


@router.post("/tables", status_code=201, response_model=schemas.Table)
async def create_table(body: schemas.NewTable, call: Call) -> Response:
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
    game, notes = await services.game_pool.start(lambda: opening.imported(record))
    if not spoil:
        await require_unspoiled(game, call)
    opened = await services.game_pool.start(
        lambda: opening.table_from_record(dumps(game), call.visitor, services.bots)
    )
    table = msgspec.json.decode((await call.open(opened)).body)
    return JSONResponse(table | {"notes": notes_of(notes)}, 201)


@router.get("/tables/{id}", response_model=schemas.Table)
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


@router.post("/tables/{id}/rematch", response_model=schemas.Table)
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


@router.post("/tables/{id}/retry", response_model=schemas.Table)
async def retry(id: str, call: Call, body: schemas.Retry | None = None) -> Response:
    """A new solo table with the same deal. From a later turn than the first, it is assisted."""
    old = await call.table(id)
    return await call.open(opening.retry_of(old, call.visitor, body.turn if body else 1), 200)


async def _made_winnable(solo: Opened, rules: Rules, call: Call, seed: int | None = None) -> Opened:
    solvers, store = call.services.solvers, call.services.store
    for challenge in solvers.stock(rules) if seed is None else ():
        if not await store.first_table(call.visitor, challenge.deal):
            return opening.with_deal(solo, challenge)
    return opening.with_deal(solo, await solvers.winnable(rules, seed))


@router.post("/tables/{id}/moves", response_model=schemas.Table)
async def move(id: str, body: schemas.Play, call: Call) -> Response:
    """Play one step. A `version` that is not the table's gets 409, so no move is played twice."""
    return await call.execute(id, commands.Play(call.visitor, body.move, body.version))


@router.post("/tables/{id}/undo", response_model=schemas.Table)
async def undo(id: str, body: schemas.Undo, call: Call) -> Response:
    """In solo or against bots, go back to the start of the caller's last turn."""
    return await call.execute(id, commands.Undo(call.visitor, body.version))


@router.post("/tables/{id}/resign", response_model=schemas.Table)
async def resign(id: str, body: schemas.Resign, call: Call) -> Response:
    """End the game, or with three or four players leave the seat to a bot."""
    return await call.execute(id, commands.Resign(call.visitor, body.seat))


@router.post("/tables/{id}/sit", response_model=schemas.Table)
async def sit(id: str, body: schemas.Sit, call: Call) -> Response:
    """Take the first open seat. In a rated game, a player who has a name sits under that."""
    name = await call.own_name(body.name) if (await call.table(id)).terms.rated else body.name
    return await call.execute(id, commands.Sit(new_holder(call.visitor), name))


@router.post("/tables/{id}/seats/{seat}/bot", response_model=schemas.Table)
async def hand_to_bot(id: str, seat: int, body: schemas.HandOver, call: Call) -> Response:
    """A seated person, or the host, gives a bot an open seat or an absent person's."""
    present = (await call.services.registry.find(id)).present
    command = commands.SeatBot(call.visitor, seat, body.bot, call.services.bots, present)
    return await call.execute(id, command)


@router.post("/tables/{id}/seats/{seat}/free", response_model=schemas.Table)
async def free_seat(id: str, seat: int, call: Call) -> Response:
    """Before the start, a seated person or the host opens an absent person's seat."""
    present = (await call.services.registry.find(id)).present
    return await call.execute(id, commands.FreeSeat(call.visitor, seat, present))


@router.post("/tables/{id}/seats/{seat}/return", response_model=schemas.Table)
async def return_to_seat(id: str, seat: int, call: Call) -> Response:
    """A person whose seat was given to a bot takes it back."""
    return await call.execute(id, commands.Return(call.visitor, seat))


@router.post("/tables/{id}/join", response_model=schemas.Table)
async def join(id: str, call: Call) -> Response:
    """Accept a rematch, at its new table. A move does the same, and deleting it declines."""
    return await call.execute(id, commands.Join(call.visitor))


@router.get("/tables/{id}/seats/{seat}/key")
async def seat_key(id: str, seat: int, call: Call) -> schemas.SeatKey:
    """The key with which another device can claim the caller's seat."""
    return {"key": (await call.table(id)).require_player(call.visitor, seat).key}


@router.post("/tables/{id}/claim", response_model=schemas.Table)
async def claim(id: str, body: shared.Claim, call: Call) -> Response:
    """Move a seat to the caller, and with the host's last seat that role. A key works once."""
    return await call.execute(id, commands.Claim(new_holder(call.visitor), body.key))


@router.get("/tables/{id}/record", **sending("text/plain"))
async def record(id: str, call: Call) -> Response:
    """The game as a `.splendor` file. It shows the decks, so only once the game is over."""
    table = await call.finished_table(id)
    download = {"Content-Disposition": f'attachment; filename="{table.id}.splendor"'}
    return PlainTextResponse(dumps(table.game), headers=download)


@router.get("/tables/{id}/replay", response_model=shared.Replay)
async def replay(id: str, call: Call, movers: bool = False) -> Response:
    """Every position of a finished game, as the caller saw it, or with `movers` its mover."""
    table = await call.finished_table(id)
    return await call.answer(lambda: replay_for(call.visitor, table, movers))


@router.get("/tables/{id}/qr.svg", **sending(SVG))
async def qr_code(id: str, call: Call) -> Response:
    """The link to share, for a phone's camera."""
    table = await call.table(id)
    return await qr_image(call, f"/t/{table.id}")


@router.get("/tables")
async def list_tables(
    call: Call,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> list[schemas.Summary]:
    """The caller's tables, newest first. The last `updated` is `before` for the next page."""
    before = math.inf if before is None else before
    listed = await call.services.store.listed(call.visitor, before, limit)
    now = call.services.timers.uptime()
    return [summary_for(call.visitor, now, *table) for table in await call.summaries(listed)]


@router.get("/turns")
async def list_turns(call: Call) -> list[schemas.Summary]:
    """The games by link in which the caller is to move, the most urgent first."""
    now = call.services.timers.uptime()
    tables = await call.summaries(await call.services.store.unfinished(call.visitor))
    tables.sort(key=lambda table: (table[2].deadline or math.inf, table[1]))
    shown = (summary_for(call.visitor, now, *table) for table in tables)
    return [table for table in shown if table["my_turn"] and table["kind"] == "link"]


@router.get("/lobby")
async def lobby(call: Call) -> list[schemas.Summary]:
    """Listed tables with an open seat, newest first. A quick game needs its host to be there."""
    services, shown = call.services, []
    for id, updated, summary in await services.store.in_lobby(_MOST_LOOKED_AT):
        live = services.registry.tables.get(id)
        if summary and (summary.terms.is_slow or (live and summary.host in live.present)):
            shown.append(summary_for(call.visitor, 0, id, updated, summary))
    return shown[:_MOST_IN_LOBBY]

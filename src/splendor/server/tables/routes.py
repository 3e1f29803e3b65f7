"""The routes of tables."""

import math
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import Field

from splendor import dumps
from splendor.records.importers.bga import is_web_page
from splendor.rules.variant import Rules
from splendor.server import schemas as shared
from splendor.server.analysis.lines import notes_of
from splendor.server.analysis.schemas import ImportedTable
from splendor.server.context import RECORD_BODY, SVG, Call, qr_image, sending
from splendor.server.infra.errors import Damaged, too_large
from splendor.server.infra.limits import LARGEST_BODY
from splendor.server.practice.play_on import with_same_draws
from splendor.server.schemas import Strict
from splendor.server.solo.routes import require_unspoiled
from splendor.server.tables import opening, views
from splendor.server.tables.actions import ending, playing, seating
from splendor.server.tables.dates import dated
from splendor.server.tables.opening import NewTable, Opened, new_holder
from splendor.server.tables.table import Table
from splendor.server.tables.views import replay_for, summary_for

router = APIRouter()

_MOST_IN_LOBBY, _MOST_LOOKED_AT = 50, 500


@router.post("/tables", status_code=201, response_model=views.Table)
async def create_table(body: NewTable, call: Call) -> Response:
    """Open a new table. Its game starts as soon as no seat is open."""
    challenges = call.services.ladder.challenges
    bot_seats = [seat for seat in body.seats if seat.kind == "bot"]
    for bot_seat in bot_seats:
        bot_seat.bot = challenges.for_seat(bot_seat.bot)
    opened = opening.new_table(body, call.visitor, challenges.offered)
    opened = challenges.with_accounts(opened, [seat.bot for seat in bot_seats])
    # A rated game is played under the player's own name. Asking for that name can also register
    # it, so this is done only once the request has passed its checks.
    if body.rated:
        for seat in body.seats:
            if seat.kind == "me":
                seat.name = await call.own_name(seat.name)
        opened = opening.new_table(body, call.visitor, call.services.bots)
    if body.winnable:
        opened = await _made_winnable(opened, opening.rules_of(body), call, body.seed)
    return await call.open(opened)


@router.post("/records", status_code=201, response_model=ImportedTable, openapi_extra=RECORD_BODY)
async def open_record(request: Request, call: Call, spoil: bool = False) -> Response:
    """Open a table from a record or a saved replay page, to step through it or play on."""
    record, services = await request.body(), call.services
    if len(record) > LARGEST_BODY and not is_web_page(record):
        raise too_large(LARGEST_BODY)
    game, notes = await services.game_pool.start(lambda: opening.imported(record))
    if not spoil:
        await require_unspoiled(game, call)
    if game.bots and not game.over:
        await services.running_games.require_free(game)
    opened = await services.game_pool.start(
        lambda: opening.table_from_record(dumps(game), call.visitor, services.bots)
    )
    table = msgspec.json.decode((await call.open(opened)).body)
    return JSONResponse(table | {"notes": notes_of(notes)}, 201)


@router.get("/tables/{id}", response_model=views.Table)
async def read_table(id: str, call: Call, polling: bool = False) -> Response:
    """Anyone with the id may read a table. `polling` marks a player present for five seconds."""
    live = await call.services.registry.find(id)
    if polling:
        live.polled_by(call.visitor)
    return call.show(live)


@router.delete("/tables/{id}", status_code=204)
async def delete_table(id: str, call: Call) -> None:
    """Take the table off the caller's list. It is deleted for good when it is on nobody's."""
    try:
        await call.services.executor.execute(id, seating.Leave(call.visitor))
    except Damaged:
        await call.services.store.unlist(id, call.visitor)  # The host may still repair it.


@router.post("/tables/{id}/rematch", response_model=views.Table)
async def rematch(id: str, call: Call) -> Response:
    """Offer the same players a new deal. Everyone who asks gets the same new table."""
    opening.require_rematch_allowed(table := await call.table(id), call.visitor)
    people = await call.services.club.players.people(table.members) if table.terms.rated else {}
    names = {visitor: person["name"] for visitor, person in people.items()}

    async def make(old: Table) -> Opened:
        challenges = call.services.ladder.challenges
        bots = [challenges.for_seat(seat.name) for seat in old.game.bots.values()]
        opened = challenges.with_accounts(opening.rematch_of(old, call.visitor, names), bots)
        is_winnable = old.challenge and old.challenge.line
        return await _made_winnable(opened, old.game.rules, call) if is_winnable else opened

    opener, name = call.services.opener, names.get(call.visitor)
    return call.show(await opener.rematch(id, call.visitor, call.address, make, name))


class Retry(Strict):
    turn: int = Field(1, description="The moves before this turn are played again.")


@router.post("/tables/{id}/retry", response_model=views.Table)
async def retry(id: str, call: Call, body: Retry | None = None) -> Response:
    """Open a solo table with the same deal. It is assisted if it starts after the first turn."""
    again = opening.retry_of(await call.table(id), call.visitor, body.turn if body else 1)
    return await call.open(with_same_draws(again, await call.services.practice.opened(id)), 200)


async def _made_winnable(solo: Opened, rules: Rules, call: Call, seed: int | None = None) -> Opened:
    solvers, store = call.services.solvers, call.services.store
    for challenge in solvers.stock(rules) if seed is None else ():
        if not await store.first_table(call.visitor, challenge.deal):
            return opening.with_deal(solo, challenge)
    return opening.with_deal(solo, await solvers.winnable(rules, seed))


class Play(Strict):
    move: str
    version: int


@router.post("/tables/{id}/moves", response_model=views.Table)
async def move(id: str, body: Play, call: Call) -> Response:
    """Play one step. A `version` that is not the table's gets 409, so no move is played twice."""
    return await call.execute(id, playing.Play(call.visitor, body.move, body.version))


class Undo(Strict):
    version: int


@router.post("/tables/{id}/undo", response_model=views.Table)
async def undo(id: str, body: Undo, call: Call) -> Response:
    """In solo or against bots, go back to the start of the caller's last turn."""
    return await call.execute(id, playing.Undo(call.visitor, body.version))


class Resign(Strict):
    seat: int


@router.post("/tables/{id}/resign", response_model=views.Table)
async def resign(id: str, body: Resign, call: Call) -> Response:
    """End the game, or with three or four players leave the seat to a bot."""
    return await call.execute(id, ending.Resign(call.visitor, body.seat))


class Sit(Strict):
    name: str


@router.post("/tables/{id}/sit", response_model=views.Table)
async def sit(id: str, body: Sit, call: Call) -> Response:
    """Take the first open seat. In a rated game, a player who has a name sits under that."""
    name = await call.own_name(body.name) if (await call.table(id)).terms.rated else body.name
    return await call.execute(id, seating.Sit(new_holder(call.visitor), name))


class HandOver(Strict):
    bot: str


@router.post("/tables/{id}/seats/{seat}/bot", response_model=views.Table)
async def hand_to_bot(id: str, seat: int, body: HandOver, call: Call) -> Response:
    """Give a bot an open seat or an absent person's. Only a player or the host may do this."""
    present = (await call.services.registry.find(id)).present
    # No connected bot is offered, since its owner would see the absent person's hidden cards.
    command = seating.SeatBot(call.visitor, seat, body.bot, call.services.bots, present)
    return await call.execute(id, command)


@router.post("/tables/{id}/seats/{seat}/free", response_model=views.Table)
async def free_seat(id: str, seat: int, call: Call) -> Response:
    """Open an absent person's seat before the start. Only a player or the host may do this."""
    present = (await call.services.registry.find(id)).present
    return await call.execute(id, seating.FreeSeat(call.visitor, seat, present))


@router.post("/tables/{id}/seats/{seat}/return", response_model=views.Table)
async def return_to_seat(id: str, seat: int, call: Call) -> Response:
    """Take back the caller's seat from the bot that it was given to."""
    return await call.execute(id, seating.Return(call.visitor, seat))


@router.post("/tables/{id}/join", response_model=views.Table)
async def join(id: str, call: Call) -> Response:
    """Accept a rematch, at its new table. A move does the same, and deleting it declines."""
    return await call.execute(id, seating.Join(call.visitor))


@router.get("/tables/{id}/seats/{seat}/key")
async def seat_key(id: str, seat: int, call: Call) -> shared.Key:
    """Get the key with which another device can claim the caller's seat."""
    return {"key": (await call.table(id)).require_player(call.visitor, seat).key}


@router.post("/tables/{id}/claim", response_model=views.Table)
async def claim(id: str, body: shared.Claim, call: Call) -> Response:
    """Move a seat to the caller. A key works once. A host's last seat takes that role with it."""
    return await call.execute(id, seating.Claim(new_holder(call.visitor), body.key))


@router.get("/tables/{id}/record", **sending("text/plain"))
async def record(id: str, call: Call) -> Response:
    """Download the game as a `.splendor` file. It shows the decks, so the game must be over."""
    table = await call.finished_table(id)
    download = {"Content-Disposition": f'attachment; filename="{table.id}.splendor"'}
    game = dated(table, await call.services.store.ended(id))
    return PlainTextResponse(dumps(game), headers=download)


@router.get("/tables/{id}/replay", response_model=views.TimedReplay)
async def replay(id: str, call: Call, movers: bool = False) -> Response:
    """Get every position of a finished game as the caller saw it, or as its mover (`movers`)."""
    table = await (call.finished_table(id) if movers else call.table(id))
    table.require_over()
    ended = await call.services.store.ended(id)
    return await call.answer(lambda: replay_for(call.visitor, table, movers, ended))


@router.get("/tables/{id}/qr.svg", **sending(SVG))
async def qr_code(id: str, call: Call) -> Response:
    """Get the table's link as a QR code."""
    table = await call.table(id)
    return await qr_image(call, f"/t/{table.id}")


@router.get("/tables")
async def list_tables(
    call: Call,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> list[views.Summary]:
    """List the caller's tables, newest first. Pass the last `updated` as `before` for more."""
    before = math.inf if before is None else before
    listed = await call.services.store.listed(call.visitor, before, limit)
    now = call.services.timers.uptime()
    rulings = await call.services.club.rulings.of(table.id for table in listed)
    tables = await call.summaries(listed)
    return [summary_for(call.visitor, now, *table, rulings.get(table[0])) for table in tables]


@router.get("/turns")
async def list_turns(call: Call) -> list[views.Summary]:
    """List the games by link in which the caller is to move, the most urgent first."""
    now = call.services.timers.uptime()
    tables = await call.summaries(await call.services.store.unfinished(call.visitor))
    tables.sort(key=lambda table: (table[2].deadline or math.inf, table[1]))
    shown = (summary_for(call.visitor, now, *table) for table in tables)
    return [table for table in shown if table["my_turn"] and table["kind"] == "link"]


@router.get("/lobby")
async def lobby(call: Call) -> list[views.Summary]:
    """List public tables with an open seat, newest first.

    Unless a table has days for each turn, it is shown only while its host is present.
    """
    services, shown = call.services, []
    for id, updated, summary in await services.store.in_lobby(_MOST_LOOKED_AT):
        live = services.registry.tables.get(id)
        if summary and (summary.terms.is_slow or (live and summary.host in live.present)):
            shown.append(summary_for(call.visitor, 0, id, updated, summary))
    return shown[:_MOST_IN_LOBBY]

"""The routes under `/library`: importing files, claiming games, and searching the caller's list."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from typing_extensions import TypedDict

from splendor.server.context import RECORD_BODY, Call
from splendor.server.infra.limits import MOST_ALIASES
from splendor.server.library.importer import ImportReport
from splendor.server.library.search import (
    Entry,
    Filter,
    LibraryGame,
    SuggestedName,
    matching,
    suggested_names,
)
from splendor.server.players.names import checked_name
from splendor.server.schemas import Strict
from splendor.server.solo.routes import require_unspoiled
from splendor.server.tables.store import Listed, read_summary

router = APIRouter()

_DELETED_AT_ONCE = 10


class Library(TypedDict):
    imported: int
    """How many imported games are on the caller's list."""
    unreviewed: int
    """How many of them await their review, which goes on whether or not the caller asks."""
    unclaimed: int
    """How many of them have no seat of the caller's, unless the caller has said so."""
    names: list[str]
    """The caller's names in imported games."""
    suggested: list[SuggestedName]
    """The commonest names in the unclaimed games."""


class LibraryGames(TypedDict):
    count: int
    """How many games match, on all pages together."""
    games: list[LibraryGame]


class Page(Filter):
    offset: int = Field(0, ge=0)
    limit: int = Field(50, ge=1, le=5_000)


class OwnNames(Strict):
    names: list[str] = Field(max_length=MOST_ALIASES)


class OwnSeat(Strict):
    seat: int | None = Field(description="Send null if you did not play in this game.")


@router.get("/library")
async def read_library(call: Call) -> Library:
    """Sums up the caller's imported games."""
    services, visitor = call.services, call.visitor
    imported = [entry for entry in await _entries(call) if entry.summary.imported]
    unclaimed = [entry for entry in imported if entry.is_unclaimed]
    if unreviewed := len(await services.learning.unreviewed_imports(visitor)):
        services.idle_reviews.add_imports(visitor)
    return {
        "imported": len(imported),
        "unreviewed": unreviewed,
        "unclaimed": len(unclaimed),
        "names": await services.library.aliases(visitor),
        "suggested": await asyncio.to_thread(suggested_names, unclaimed),
    }


@router.post("/library/files", openapi_extra=RECORD_BODY)
async def import_file(
    request: Request, call: Call, name: Annotated[str, Query(max_length=1_000)] = "upload"
) -> ImportReport:
    """Adds the finished games of a record, a saved replay page or a ZIP to the caller's list."""
    services, content = call.services, await request.body()
    check = partial(require_unspoiled, call=call)
    try:
        return await services.importer.take(call.visitor, call.address, name, content, check)
    finally:
        services.idle_reviews.add_imports(call.visitor)


@router.post("/library/names")
async def set_own_names(body: OwnNames, call: Call) -> Library:
    """Replaces the caller's names. They claim the one seat with such a name in each import."""
    names = [checked_name(name) for name in body.names]
    call.require_room()
    await call.services.importer.complete_fingerprints(call.visitor)
    await call.services.library.set_aliases(call.visitor, names)
    return await read_library(call)


@router.get("/library/games", response_model=LibraryGames)
async def search_games(page: Annotated[Page, Query()], call: Call) -> Response:
    """Lists the caller's games that match, played here or imported, newest first."""
    entries, now = await _entries(call), call.services.timers.uptime()

    def search() -> LibraryGames:
        found = matching(entries, page)
        shown = found[page.offset : page.offset + page.limit]
        return {"count": len(found), "games": [entry.to_json(now) for entry in shown]}

    return await call.answer(search)


@router.delete("/library/games", status_code=204)
async def delete_imports(wanted: Annotated[Filter, Query()], call: Call) -> None:
    """Deletes the imported games that match. Games that were played here stay."""
    found = await asyncio.to_thread(matching, await _entries(call), wanted)
    ids = [entry.row.id for entry in found if entry.summary.imported]
    for first in range(0, len(ids), _DELETED_AT_ONCE):
        await call.services.library.delete(call.visitor, some := ids[first:][:_DELETED_AT_ONCE])
        call.services.registry.reload(some)


@router.post("/library/games/{id}/seat", status_code=204)
async def choose_own_seat(id: str, body: OwnSeat, call: Call) -> None:
    """Says which seat the caller had in one imported game, whatever their names are."""
    services = call.services
    await services.library.require_imported(call.visitor, id)
    if body.seat is not None:
        (await call.table(id)).require_seat(body.seat)
    await services.importer.complete_fingerprints(call.visitor)
    await services.library.choose_seat(id, body.seat)
    services.idle_reviews.add_imports(call.visitor)


async def _entries(call: Call) -> list[Entry]:
    rows = {row.id: row for row in await call.services.library.rows(call.visitor)}
    listed = await asyncio.to_thread(
        lambda: [Listed(r.id, r.updated, read_summary(r.summary or "")) for r in rows.values()]
    )
    visitor, rulings = call.visitor, await call.services.club.rulings.of(rows)
    tables = await call.summaries(listed)
    return [Entry(visitor, rows[id], summary, rulings.get(id)) for id, _, summary in tables]

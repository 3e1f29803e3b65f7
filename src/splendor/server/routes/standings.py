"""What any visitor may see of the club: its standings, its players and its open tables."""

from typing import Annotated

from fastapi import APIRouter, Query

from splendor.server.errors import NotFound
from splendor.server.players.ratings import Standing
from splendor.server.routes.context import Call
from splendor.server.schemas import club, responses
from splendor.server.views.club import rated_json
from splendor.server.views.lists import summary_for

router = APIRouter()

_MOST_IN_LOBBY, _MOST_LOOKED_AT = 50, 500


@router.get("/standings")
async def standings(
    call: Call,
    limit: Annotated[int, Query(ge=1, le=1_000)] = 1_000,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> club.Standings:
    """Lists all who have finished a rated game. Established ratings come first, from the highest.
    Provisional ones follow, in the order of the rating less three deviations."""
    store = await call.services.club.rater.current()
    return {"players": [rated_json(*row) for row in await store.best(limit, offset)]}


@router.get("/players/{id}")
async def read_player(id: str, call: Call) -> club.PlayerPage:
    if not (found := await call.services.club.players.with_id(id)):
        raise NotFound("There is no such player.")
    [(visitor, person)], store = found.items(), await call.services.club.rater.current()
    standing = (await store.standings_of([visitor])).get(visitor, Standing())
    return {
        **rated_json(id, person["name"], standing),
        "history": [
            {"ended": ended, "rating": round(rating)}
            for _, ended, rating in await store.history(visitor)
        ],
        "rivals": [
            {"id": id, "name": name, "ahead": ahead, "level": level, "behind": behind}
            for id, name, ahead, level, behind in await store.rivals(visitor)
        ],
    }


@router.get("/lobby")
async def lobby(call: Call) -> list[responses.Summary]:
    """Listed tables with an open seat, newest first. A quick game needs its host to be there."""
    services, shown = call.services, []
    for id, updated, summary in await services.store.in_lobby(_MOST_LOOKED_AT):
        live = services.registry.tables.get(id)
        if summary and (summary.terms.is_slow or (live and summary.host in live.present)):
            shown.append(summary_for(call.visitor, 0, id, updated, summary))
    return shown[:_MOST_IN_LOBBY]

"""The routes of the standings and of a player's page."""

import json
from typing import Annotated

from fastapi import APIRouter, Query
from typing_extensions import TypedDict

from splendor.messages import Message
from splendor.server.context import Call
from splendor.server.infra.errors import NotFound
from splendor.server.players.identity import Person
from splendor.server.ratings.glicko import Standing
from splendor.server.schemas import Expansion

router = APIRouter()


class Rated(Person):
    rating: int
    deviation: int
    """The standard deviation of the rating's error."""
    provisional: bool
    """Whether the rating is still too uncertain to be ranked."""
    games: int
    wins: int


class Standings(TypedDict):
    players: list[Rated]


class RatingAfter(TypedDict):
    ended: float
    rating: int


class HeadToHead(Person):
    """In the rated games that both were in, how often the player was placed ahead of this one."""

    ahead: int
    level: int
    behind: int


class RatedWith(TypedDict):
    """Counts a player's rated games with one set of expansions. The base game has none."""

    expansions: list[Expansion]
    games: int
    wins: int


class PlayerPage(Rated):
    played_with: list[RatedWith]
    """One rating covers all of these. The most played comes first."""
    history: list[RatingAfter]
    """Holds the rating after each of the latest games, oldest first."""
    rivals: list[HeadToHead]
    """Holds the players whom this one has met most often."""


@router.get("/standings")
async def standings(
    call: Call,
    limit: Annotated[int, Query(ge=1, le=1_000)] = 1_000,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Standings:
    """Lists all who have finished a rated game. Established ratings come first, from the highest.
    Provisional ones follow, in the order of the rating less three deviations."""
    store = await call.services.club.rater.current()
    return {"players": [rated_json(*row) for row in await store.best(limit, offset)]}


@router.get("/players/{id}")
async def read_player(id: str, call: Call) -> PlayerPage:
    if not (found := await call.services.club.players.with_id(id)):
        raise NotFound(Message("players.no_such_player"))
    [(visitor, person)], store = found.items(), await call.services.club.rater.current()
    standing = (await store.standings_of([visitor])).get(visitor, Standing())
    return {
        **rated_json(id, person["name"], standing),
        "played_with": [
            {"expansions": json.loads(expansions), "games": games, "wins": wins}
            for expansions, games, wins in await store.by_expansions(visitor)
        ],
        "history": [
            {"ended": ended, "rating": round(rating)}
            for _, ended, rating in await store.history(visitor)
        ],
        "rivals": [
            {"id": id, "name": name, "ahead": ahead, "level": level, "behind": behind}
            for id, name, ahead, level, behind in await store.rivals(visitor)
        ],
    }


def rated_json(id: str, name: str, standing: Standing) -> Rated:
    return {
        "id": id,
        "name": name,
        "rating": round(standing.rating),
        "deviation": round(standing.deviation),
        "provisional": standing.is_provisional,
        "games": standing.games,
        "wins": standing.wins,
    }

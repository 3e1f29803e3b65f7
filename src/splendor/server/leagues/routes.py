"""Leagues. Whoever knows the id may look, and join until the start."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from splendor.server import schemas as shared
from splendor.server.context import SVG, Call, qr_image, sending
from splendor.server.infra.errors import Invalid, NotFound
from splendor.server.leagues import schemas
from splendor.server.leagues.league import League, Pairing, standings
from splendor.server.players.identity import Person, Visitor
from splendor.server.players.names import checked_name
from splendor.server.tables.opening import checked_rules, new_id
from splendor.server.tables.summary import Summary
from splendor.server.tables.table import SLOW, Terms, time_control
from splendor.server.tables.views import terms_json

router = APIRouter()


@router.get("/leagues")
async def list_leagues(call: Call) -> list[schemas.LeagueSummary]:
    """Those that the caller organises or has joined, newest first."""
    return [*map(league_summary, await call.services.club.leagues.store.of(call.visitor))]


@router.post("/leagues", status_code=201)
async def create_league(body: schemas.NewLeague, call: Call) -> schemas.League:
    """The caller organises it, and joins like anyone else to play."""
    if body.rounds and body.system != "swiss":
        raise Invalid("Only a Swiss league has a chosen number of rounds.")
    id, name = new_id(), checked_name(body.name)
    terms = Terms(time_control(body.clock) or SLOW, body.rated, league=id)
    target = checked_rules(None, None, body.target).target
    call.require_room()
    league = League(id, name, call.visitor, body.system, body.rounds, target, terms, [], [])
    await call.services.club.leagues.create(league)
    return await read_league(id, call)


@router.get("/leagues/{id}")
async def read_league(id: str, call: Call) -> schemas.League:
    services = call.services
    league = await services.club.leagues.current(id)
    people = await services.club.players.people(
        [league.organiser, *(one.visitor for one in league.entrants)]
    )
    tables = await services.store.summaries(p.table for p in league.undecided if p.table)
    return league_json(league, call.visitor, people, tables)


@router.get("/leagues/{id}/qr.svg", **sending(SVG))
async def league_qr_code(id: str, call: Call) -> Response:
    league = await call.services.club.leagues.store.find(id)
    return await qr_image(call, f"/leagues/{league.id}")


@router.delete("/leagues/{id}", status_code=204)
async def delete_league(id: str, call: Call) -> None:
    """By its organiser. Its games and their ratings stay."""
    await call.services.club.leagues.delete(id, call.visitor)


@router.post("/leagues/{id}/join")
async def join_league(id: str, body: shared.Named, call: Call) -> schemas.League:
    """`name` is for a caller who has none yet."""
    await call.services.club.leagues.store.find(id)
    await call.own_name(body.name)
    await call.services.club.leagues.join(id, call.visitor)
    return await read_league(id, call)


@router.post("/leagues/{id}/start")
async def start_league(id: str, call: Call) -> schemas.League:
    """By its organiser. Each later round starts once the one before is decided."""
    await call.services.club.leagues.start(id, call.visitor)
    return await read_league(id, call)


@router.post("/leagues/{id}/players/{player}/withdraw")
async def withdraw(id: str, player: str, call: Call) -> schemas.League:
    """By that player or the organiser. Their games that have not begun are lost."""
    if not (found := await call.services.club.players.with_id(player)):
        raise NotFound("There is no such player.")
    await call.services.club.leagues.withdraw(id, next(iter(found)), call.visitor)
    return await read_league(id, call)


@router.post("/leagues/{id}/settle")
async def settle(id: str, body: schemas.Settle, call: Call) -> schemas.League:
    """By the organiser, for a game whose clocks never started. It changes no rating."""
    call.require_room()
    await call.services.club.leagues.settle(id, call.visitor, body.round, body.game, body.outcome)
    return await read_league(id, call)


def league_summary(league: League) -> schemas.LeagueSummary:
    return {
        "id": league.id,
        "name": league.name,
        "system": league.system,
        "status": league.status,
        "players": len(league.entrants),
    }


def league_json(
    league: League,
    reader: Visitor,
    people: Mapping[Visitor, Person],
    tables: Mapping[str, Summary],
) -> schemas.League:
    """`tables` are those of the undecided games, as far as they are still stored."""
    return {
        **league_summary(league),
        "is_organiser": reader == league.organiser,
        "organiser": people[league.organiser]["name"] if league.organiser in people else None,
        "clock": terms_json(league.terms)["clock"],
        "rated": league.terms.rated,
        "target": league.target,
        "round_count": len(league.rounds) if league.status == "over" else league.round_count,
        "entrants": [
            {
                "player": people.get(one.visitor),
                "is_me": one.visitor == reader,
                "withdrawn": one.withdrawn,
            }
            for one in league.entrants
        ],
        "standings": [
            {"place": place, "entrant": entrant, "score": score, "tiebreak": tiebreak}
            for place, entrant, score, tiebreak in standings(league)
        ],
        "rounds": [
            [
                _game_json(league, pairing, tables, is_latest=pairings is league.rounds[-1])
                for pairing in pairings
                # Stored rounds may have one. It comes last, so the games keep their numbers.
                if not pairing.is_empty_bye
            ]
            for pairings in league.rounds
        ],
    }


def _game_json(
    league: League, pairing: Pairing, tables: Mapping[str, Summary], is_latest: bool
) -> schemas.LeagueGame:
    table = tables.get(pairing.table or "")
    game: schemas.LeagueGame = {
        "first": pairing.first,
        "second": pairing.second,
        "table": pairing.table,
        "outcome": pairing.outcome,
        "status": "void",
        "can_replay": False,
    }
    if pairing.outcome:
        game["status"] = "played" if pairing.is_played else "settled"
    elif not pairing.table:
        game["status"] = "due"
    elif table and table.termination != "abandoned":
        game["status"] = "due" if table.status == "playing" and not table.deadline else "playing"
    both_are_in = league.by_default(pairing) is None
    game["can_replay"] = is_latest and both_are_in and game["status"] in ("void", "settled")
    return game

"""Leagues. Whoever knows the id may look, and join until the start."""

from fastapi import APIRouter, Response

from splendor.server.errors import Invalid, NotFound
from splendor.server.leagues.league import League
from splendor.server.routes.context import Call, sending
from splendor.server.routes.qr import SVG, qr_image
from splendor.server.schemas import club
from splendor.server.tables.names import checked_name
from splendor.server.tables.opening import checked_rules, new_id
from splendor.server.tables.terms import SLOW, Terms, time_control
from splendor.server.views.club import league_json, league_summary

router = APIRouter(prefix="/leagues")


@router.get("")
async def list_leagues(call: Call) -> list[club.LeagueSummary]:
    """Those that the caller organises or has joined, newest first."""
    return [*map(league_summary, await call.services.club.leagues.store.of(call.visitor))]


@router.post("", status_code=201)
async def create_league(body: club.NewLeague, call: Call) -> club.League:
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


@router.get("/{id}")
async def read_league(id: str, call: Call) -> club.League:
    services = call.services
    league = await services.club.leagues.current(id)
    people = await services.club.players.people(
        [league.organiser, *(one.visitor for one in league.entrants)]
    )
    tables = await services.store.summaries(p.table for p in league.undecided if p.table)
    return league_json(league, call.visitor, people, tables)


@router.get("/{id}/qr.svg", **sending(SVG))
async def league_qr_code(id: str, call: Call) -> Response:
    league = await call.services.club.leagues.store.find(id)
    return await qr_image(call, f"/leagues/{league.id}")


@router.delete("/{id}", status_code=204)
async def delete_league(id: str, call: Call) -> None:
    """By its organiser. Its games and their ratings stay."""
    await call.services.club.leagues.delete(id, call.visitor)


@router.post("/{id}/join")
async def join_league(id: str, body: club.Named, call: Call) -> club.League:
    """`name` is for a caller who has none yet."""
    await call.services.club.leagues.store.find(id)
    await call.own_name(body.name)
    await call.services.club.leagues.join(id, call.visitor)
    return await read_league(id, call)


@router.post("/{id}/start")
async def start_league(id: str, call: Call) -> club.League:
    """By its organiser. Each later round starts once the one before is decided."""
    await call.services.club.leagues.start(id, call.visitor)
    return await read_league(id, call)


@router.post("/{id}/players/{player}/withdraw")
async def withdraw(id: str, player: str, call: Call) -> club.League:
    """By that player or the organiser. Their games that have not begun are lost."""
    if not (found := await call.services.club.players.with_id(player)):
        raise NotFound("There is no such player.")
    await call.services.club.leagues.withdraw(id, next(iter(found)), call.visitor)
    return await read_league(id, call)


@router.post("/{id}/settle")
async def settle(id: str, body: club.Settle, call: Call) -> club.League:
    """By the organiser, for a game whose clocks never started. It changes no rating."""
    call.require_room()
    await call.services.club.leagues.settle(id, call.visitor, body.round, body.game, body.outcome)
    return await read_league(id, call)

"""The routes of leagues. Whoever knows a league's id may look at it and join it."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from splendor.messages import Message
from splendor.rules.variant import STANDARD_TARGET, Rules
from splendor.server import schemas as shared
from splendor.server.context import SVG, Call, qr_image, sending
from splendor.server.infra.errors import Invalid, NotFound, as_invalid
from splendor.server.leagues import league as model
from splendor.server.leagues.league import Outcome, System
from splendor.server.leagues.results import Entered
from splendor.server.leagues.views import League, LeagueSummary, league_json, league_summary
from splendor.server.players.names import checked_name
from splendor.server.schemas import Expansion, Strict
from splendor.server.tables.opening import new_id
from splendor.server.tables.table import SLOW, Clock, Terms, time_control

router = APIRouter()


class NewLeague(Strict):
    name: str
    system: System = "round robin"
    rounds: int | None = Field(
        None,
        ge=1,
        le=20,
        description="A Swiss league has this many rounds, or by default enough for a winner.",
    )
    clock: Clock | None = Field(None, description="The default is three days for each turn.")
    rated: bool = True
    target: int = STANDARD_TARGET
    expansions: list[Expansion] = Field([], description="Every game is played with these.")
    table_size: int = Field(2, ge=2, le=4, description="More than 2 needs a Swiss league.")
    late_entry: bool = Field(True, description="Whether players may join after the start.")
    cardboard: bool = Field(
        False,
        description="No tables are opened, and the organiser enters every result. Such a league is"
        " unrated and has no clock.",
    )


class LateEntry(Strict):
    allowed: bool


class _Game(Strict):
    round: int = Field(description="Rounds and games count from 0.")
    game: int


class Settle(_Game):
    outcome: Outcome | None = Field(description="Null makes a new table for the game.")
    absent: list[int] = Field([], description="The new table is made without these entrants.")


class CardboardResult(_Game):
    """Each list follows the game's `players`, and has null for anyone who did not play."""

    places: list[Annotated[int, Field(ge=1)] | None] | None = Field(
        None, description="Equal numbers share a place. By default the points decide."
    )
    points: list[Annotated[int, Field(ge=0, le=999)] | None] | None = None


@router.get("/leagues")
async def list_leagues(call: Call) -> list[LeagueSummary]:
    """Lists the leagues that the caller organises or has joined, newest first."""
    return [*map(league_summary, await call.services.club.leagues.store.of(call.visitor))]


@router.post("/leagues", status_code=201)
async def create_league(body: NewLeague, call: Call) -> League:
    """Makes a league that the caller organises. To play, the caller must also join it."""
    call.require_unsuspended()
    if body.rounds and body.system != "swiss":
        raise Invalid(Message("leagues.rounds_need_swiss"))
    if body.table_size > 2 and body.system != "swiss":
        raise Invalid(Message("leagues.larger_tables_need_swiss"))
    if body.cardboard and (body.clock or (body.rated and "rated" in body.model_fields_set)):
        raise Invalid(Message("leagues.cardboard_is_unrated"))
    id, name = new_id(), checked_name(body.name)
    terms = Terms(time_control(body.clock) or SLOW, body.rated, league=id)
    with as_invalid():
        rules = Rules(target=body.target, expansions=tuple(body.expansions))
    call.require_room()
    league = model.League(
        id=id,
        name=name,
        organiser=call.visitor,
        system=body.system,
        wanted_rounds=body.rounds,
        target=rules.target,
        terms=Terms(league=id) if body.cardboard else terms,
        entrants=[],
        rounds=[],
        expansions=rules.expansions,
        table_size=body.table_size,
        late_entry=body.late_entry,
        cardboard=body.cardboard,
    )
    await call.services.club.leagues.create(league)
    return await read_league(id, call)


@router.get("/leagues/{id}")
async def read_league(id: str, call: Call) -> League:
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
    """Deletes a league, but not its games or their ratings. Only its organiser may do this."""
    await call.services.club.leagues.delete(id, call.visitor)


@router.post("/leagues/{id}/join")
async def join_league(id: str, body: shared.Named, call: Call) -> League:
    """Enters the caller in a league. `name` is used only if the caller has no name yet."""
    await call.services.club.leagues.store.find(id)
    await call.own_name(body.name)
    await call.services.club.leagues.join(id, call.visitor)
    return await read_league(id, call)


@router.post("/leagues/{id}/start")
async def start_league(id: str, call: Call) -> League:
    """Starts the first round; later ones start by themselves. Only the organiser may do this."""
    await call.services.club.leagues.start(id, call.visitor)
    return await read_league(id, call)


@router.post("/leagues/{id}/players/{player}/withdraw")
async def withdraw(id: str, player: str, call: Call) -> League:
    """Withdraws a player, who forfeits any game not yet begun. Only they or the organiser may."""
    if not (found := await call.services.club.players.with_id(player)):
        raise NotFound(Message("players.no_such_player"))
    await call.services.club.leagues.withdraw(id, next(iter(found)), call.visitor)
    return await read_league(id, call)


@router.post("/leagues/{id}/settle")
async def settle(id: str, body: Settle, call: Call) -> League:
    """Lets the organiser decide a game whose clocks never started. No rating changes."""
    call.require_room()
    leagues = call.services.club.leagues
    if body.outcome is None:
        await leagues.replay(id, call.visitor, body.round, body.game, body.absent)
    elif body.absent:
        raise Invalid(Message("leagues.absent_needs_new_table"))
    else:
        await leagues.settle(id, call.visitor, body.round, body.game, body.outcome)
    return await read_league(id, call)


@router.post("/leagues/{id}/result")
async def enter_result(id: str, body: CardboardResult, call: Call) -> League:
    """Lets the organiser enter or correct the result of a cardboard game. No rating changes."""
    call.require_room()
    entered = Entered(body.places, body.points)
    await call.services.club.leagues.enter(id, call.visitor, body.round, body.game, entered)
    return await read_league(id, call)


@router.post("/leagues/{id}/late-entry")
async def set_late_entry(id: str, body: LateEntry, call: Call) -> League:
    """Lets the organiser open or close the league to players who come after the start."""
    call.require_room()
    await call.services.club.leagues.set_late_entry(id, call.visitor, body.allowed)
    return await read_league(id, call)


@router.post("/leagues/{id}/pair-again")
async def pair_again(id: str, call: Call) -> League:
    """Lets the organiser replace the latest round, if none of its games has begun."""
    call.require_room()
    await call.services.club.leagues.pair_again(id, call.visitor)
    return await read_league(id, call)

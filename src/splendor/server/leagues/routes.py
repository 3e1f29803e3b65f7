"""The routes of leagues. Whoever knows a league's id may look at it, and join until it starts."""

from collections.abc import Mapping
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from splendor.messages import Message
from splendor.rules.variant import STANDARD_TARGET, Rules
from splendor.server import schemas as shared
from splendor.server.context import SVG, Call, qr_image, sending
from splendor.server.infra.errors import Invalid, NotFound, as_invalid
from splendor.server.leagues import league as model
from splendor.server.leagues.league import Outcome, System
from splendor.server.players.identity import Person, Visitor
from splendor.server.players.names import checked_name
from splendor.server.schemas import Expansion, Strict
from splendor.server.tables.opening import new_id
from splendor.server.tables.summary import Summary
from splendor.server.tables.table import SLOW, Clock, Terms, time_control
from splendor.server.tables.views import TimeControl, terms_json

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


class Settle(Strict):
    round: int = Field(description="Rounds and games count from 0.")
    game: int
    outcome: Outcome | None = Field(description="Null makes a new table for the game.")


class Entrant(TypedDict):
    player: Person | None
    """This is null for a player who has been erased."""
    is_me: bool
    withdrawn: bool


class LeagueRow(TypedDict):
    place: int
    entrant: int
    score: float
    tiebreak: float


class LeagueGame(TypedDict):
    first: int
    second: int | None
    """`first` and `second` are indexes into `entrants`. `second` is null for a bye."""
    table: str | None
    outcome: Outcome | None
    status: Literal["due", "playing", "void", "played", "settled"]
    """A `void` game was left before its clocks started, and the organiser must settle it."""
    can_replay: bool
    """Whether the organiser can give this game a new table, after it was called off or settled."""


class LeagueSummary(TypedDict):
    id: str
    name: str
    system: System
    status: Literal["open", "playing", "over"]
    players: int
    expansions: list[Expansion]


class League(LeagueSummary):
    is_organiser: bool
    organiser: str | None
    """This is the organiser's name, if they have one."""
    clock: TimeControl | None
    rated: bool
    target: int
    round_count: int
    entrants: list[Entrant]
    standings: list[LeagueRow]
    rounds: list[list[LeagueGame]]


@router.get("/leagues")
async def list_leagues(call: Call) -> list[LeagueSummary]:
    """Lists the leagues that the caller organises or has joined, newest first."""
    return [*map(league_summary, await call.services.club.leagues.store.of(call.visitor))]


@router.post("/leagues", status_code=201)
async def create_league(body: NewLeague, call: Call) -> League:
    """Makes a league that the caller organises. To play, the caller must also join it."""
    if body.rounds and body.system != "swiss":
        raise Invalid(Message("leagues.rounds_need_swiss"))
    id, name = new_id(), checked_name(body.name)
    terms = Terms(time_control(body.clock) or SLOW, body.rated, league=id)
    with as_invalid():
        rules = Rules(target=body.target, expansions=tuple(body.expansions))
    call.require_room()
    league = model.League(
        id, name, call.visitor, body.system, body.rounds, rules.target, terms, [], []
    )
    league.expansions = rules.expansions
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
    await call.services.club.leagues.settle(id, call.visitor, body.round, body.game, body.outcome)
    return await read_league(id, call)


def league_summary(league: model.League) -> LeagueSummary:
    return {
        "id": league.id,
        "name": league.name,
        "system": league.system,
        "status": league.status,
        "players": len(league.entrants),
        "expansions": list(league.expansions),
    }


def league_json(
    league: model.League,
    reader: Visitor,
    people: Mapping[Visitor, Person],
    tables: Mapping[str, Summary],
) -> League:
    """Returns a league as `reader` sees it. `tables` holds those of the undecided games."""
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
            for place, entrant, score, tiebreak in model.standings(league)
        ],
        "rounds": [
            [
                _game_json(league, pairing, tables, is_latest=pairings is league.rounds[-1])
                for pairing in pairings
                # An empty bye comes last in its round, so the other games keep their numbers.
                if not pairing.is_empty_bye
            ]
            for pairings in league.rounds
        ],
    }


def _game_json(
    league: model.League, pairing: model.Pairing, tables: Mapping[str, Summary], is_latest: bool
) -> LeagueGame:
    table = tables.get(pairing.table or "")
    game: LeagueGame = {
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

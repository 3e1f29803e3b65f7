"""The routes of solo play: daily and shared deals, results, and the solver's word on a game."""

import datetime
from contextlib import suppress

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from splendor.display.text import UNNAMED
from splendor.messages import Message
from splendor.rules.game import Game
from splendor.rules.variant import Rules
from splendor.server import schemas
from splendor.server.boards import log_of, position_of, states_of
from splendor.server.context import Call
from splendor.server.infra.errors import Conflict, Damaged, NotFound, as_invalid
from splendor.server.players.results import (
    HouseResults,
    SoloResults,
    house_results,
    standard_results,
)
from splendor.server.schemas import Replay, SoloLevel, Strict
from splendor.server.solo import daily
from splendor.server.solo.daily import Daily
from splendor.server.tables import opening, views
from splendor.server.tables.table import Table
from splendor.solo import codes
from splendor.solo.challenge import Challenge
from splendor.solo.daily import may_be_daily
from splendor.solo.hindsight import Hindsight as LookBack

router = APIRouter()


class PlayDaily(Strict):
    level: SoloLevel
    day: str = Field(description="The player's own date, like 2027-01-31.")


class Solution(Replay):
    """A won game. The solver's moves begin after `start` entries of `log`."""

    start: int


class Hindsight(TypedDict):
    """Where a lost solo game could still be won."""

    turn: int | None
    """This is the last turn, counted from 1, from whose start the solver found a win."""
    proven: bool
    """This is true if no later turn can be won or, when `turn` is null, no turn at all."""


class SharedDeal(TypedDict):
    rules: schemas.Rules
    par: int | None
    arranged: bool
    seen: bool
    """Whether the caller has met the deal before."""
    table: str | None
    """This is the caller's first game on this deal, while that is unfinished."""
    day: str | None
    """This is the date of a current daily deal, which is then played as the caller's daily game."""


@router.get("/daily")
async def daily_standings(day: str, call: Call) -> list[Daily]:
    """Returns the caller's game of that day, and their streak, for each level."""
    return daily.standings(await _daily_games(call), daily.parse_day(day))


@router.post("/daily", response_model=views.Table, responses={201: {"model": views.Table}})
async def play_daily(body: PlayDaily, call: Call) -> Response:
    """Returns the caller's table for that level's daily deal, and makes it if there is none."""
    day = daily.parse_day(body.day)
    daily.require_today(day)
    with as_invalid():
        rules = Rules(body.level, "points")
    challenge = await call.services.solvers.daily(rules, day)
    async with call.services.daily_lock:  # A second tab must find this table, not spoil it.
        if id := (await _standing(challenge, day, call))["table"]:
            with suppress(Damaged, NotFound):
                return call.show(await call.services.registry.find(id))
        return await _open(challenge, day, call)


@router.get("/deals/{code}")
async def read_deal(code: str, call: Call) -> SharedDeal:
    """Describes the deal of a code, without showing its cards."""
    challenge, day = await _challenge_and_day(code, call)
    first = await call.services.store.first_table(call.visitor, challenge.deal)
    return {
        "rules": challenge.rules.to_json(),
        "par": challenge.par,
        "arranged": challenge.arranged,
        "seen": first is not None,
        "table": first if first and await _is_in_play(first, call) else None,
        "day": str(day) if day else None,
    }


@router.post("/deals/{code}", status_code=201, response_model=views.Table)
async def play_deal(code: str, call: Call) -> Response:
    """Makes a table with the deal of a code. A current daily deal counts as the caller's daily."""
    challenge, day = await _challenge_and_day(code, call)
    if day is None:
        return await _open(challenge, None, call)
    async with call.services.daily_lock:
        id = (await _standing(challenge, day, call))["table"]
        if id and await _is_in_play(id, call):
            return call.show(await call.services.registry.find(id), 201)
        return await _open(challenge, day, call)


async def require_unspoiled(game: Game, call: Call) -> None:
    """Refuses a record whose decks would turn a first attempt of the caller's into a retry."""
    if not (challenge := game.rules.solo and Challenge.of(game)):
        return
    if first := await call.services.store.first_table(call.visitor, game.deal):
        if await _is_in_play(first, call) and (await call.table(first)).origin == "shuffle":
            raise Conflict(Message("daily.spoils_running"))
    elif (await _as_daily(challenge, call))[1]:
        raise Conflict(Message("daily.spoils_unplayed"))


async def _open(challenge: Challenge, day: datetime.date | None, call: Call) -> Response:
    game = challenge.new_game(UNNAMED)
    return await call.open(
        opening.solo_table(challenge, game, call.visitor, day=str(day) if day else None)
    )


async def _challenge_and_day(code: str, call: Call) -> tuple[Challenge, datetime.date | None]:
    return await _as_daily(_decoded(code), call)


async def _as_daily(challenge: Challenge, call: Call) -> tuple[Challenge, datetime.date | None]:
    for day in daily.current_days():
        if may_be_daily(challenge, day):
            dealt = await call.services.solvers.daily(challenge.rules, day, patient=True)
            if dealt.deal == challenge.deal:
                return dealt, day
    return challenge, None


async def _is_in_play(id: str, call: Call) -> bool:
    with suppress(Damaged, NotFound):
        table = await call.table(id)
        return table.status == "playing" and call.visitor in table.members
    return False


async def _standing(challenge: Challenge, day: datetime.date, call: Call) -> Daily:
    standings = daily.standings(await _daily_games(call), day)
    return next(one for one in standings if one["level"] == challenge.rules.solo)


async def _daily_games(call: Call) -> list[daily.DailyGame]:
    """Lists the caller's daily games. Running ones are read first, in case one ends meanwhile."""
    games = {}
    listed = await call.services.store.daily_tables(call.visitor)
    for id, updated, summary in await call.summaries(listed):
        level, can_count = summary.rules.solo, summary.origin == "shuffle" and not summary.assisted
        games[id] = (
            updated,
            daily.DailyGame(level, summary.day, summary.origin, id, None, can_count),
        )
    for entry in await call.services.ledger.solo(call.visitor):
        result, table = entry.result, entry.result.table if entry.is_listed else None
        ended = result if result.is_finished else None
        game = daily.DailyGame(result.rules.solo, result.day, result.origin, table, ended)
        games[result.table] = entry.ended, game
    return [game for _, game in sorted(games.values(), key=lambda pair: pair[0])]


def _decoded(code: str) -> Challenge:
    with as_invalid():
        return codes.decode(code)


def solution_json(challenge: Challenge, first_turn: int) -> Solution:
    game = challenge.solved("Solver")
    states = states_of(game)
    return {
        "positions": [position_of(state.view(0)) for state in states],
        "log": log_of(game),
        "start": sum(state.turn + 1 < first_turn for state in states),
    }


@router.get("/results")
async def results(call: Call) -> list[SoloResults]:
    """Tallies the caller's finished solo games under the standard rules, by level and goal."""
    return standard_results(entry.result for entry in await call.services.ledger.solo(call.visitor))


@router.get("/results/house-rules")
async def results_with_house_rules(call: Call) -> list[HouseResults]:
    """Tallies the caller's finished solo games under each set of house rules."""
    return house_results(entry.result for entry in await call.services.ledger.solo(call.visitor))


@router.get("/tables/{id}/hindsight")
async def hindsight(id: str, call: Call) -> Hindsight:
    """Finds the last turn from which a lost game could be won. The solver sees the decks."""
    found = await _look_back(await call.table(id), call)
    return {"turn": found.turn, "proven": found.proven}


@router.get("/tables/{id}/solution", response_model=Solution)
async def solution(id: str, call: Call, rescue: bool = False) -> Response:
    """Returns a finished game's par line or, with `rescue`, the win that `hindsight` found."""
    table = await call.table(id)
    challenge, turn = table.require_solo(), 1
    table.require_over()
    if rescue:
        found = await _look_back(table, call)
        challenge, turn = challenge._replace(line=found.line), found.turn or 1
    if not challenge.line:
        raise NotFound(Message("daily.no_winning_line"))
    return await call.answer(lambda: solution_json(challenge, turn))


async def _look_back(table: Table, call: Call) -> LookBack:
    challenge = table.require_solo()
    table.require_player(call.visitor, 0)
    table.require_over()
    if table.game.winners:
        raise Conflict(Message("daily.was_won"))
    return await call.services.solvers.hindsight(table.id, table.game, challenge.line)

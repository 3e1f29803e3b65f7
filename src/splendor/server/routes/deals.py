"""Solo deals that several people play: the daily ones, and those passed on as a code."""

from fastapi import APIRouter, Response

from splendor.server.errors import as_invalid
from splendor.server.players import daily
from splendor.server.routes.context import Call
from splendor.server.schemas import requests, responses
from splendor.server.tables import opening
from splendor.server.views.position import rules_json
from splendor.solo import codes
from splendor.solo.challenge import Challenge

router = APIRouter()

_NAME = "You"


@router.get("/daily")
async def daily_standings(day: str, call: Call) -> list[responses.Daily]:
    """For each level, the caller's game of that day and their streak."""
    return daily.standings(await _daily_games(call), daily.parse_day(day))


@router.post("/daily", response_model=responses.Table, responses={201: {"model": responses.Table}})
async def play_daily(body: requests.PlayDaily, call: Call) -> Response:
    """The caller's table for the deal of that level and day, which is made if there is none."""
    services, day = call.services, daily.parse_day(body.day)
    daily.require_today(day)
    challenge = await services.solvers.daily(opening.checked_rules(body.level, "points"), day)
    async with services.daily_lock:  # A second tab must find this table, not spoil it.
        for standing in await daily_standings(body.day, call):
            if standing["level"] == body.level and standing["table"]:
                return call.show(await services.registry.find(standing["table"]))
        game = challenge.new_game(_NAME)
        return await call.open(opening.solo_table(challenge, game, call.visitor, day=str(day)))


@router.get("/deals/{code}")
async def read_deal(code: str, call: Call) -> responses.SharedDeal:
    """What a code stands for, without its cards."""
    challenge = _decoded(code)
    return {
        "rules": rules_json(challenge.rules),
        "par": challenge.par,
        "arranged": challenge.arranged,
        "seen": await call.services.store.first_table(call.visitor, challenge.deal) is not None,
    }


@router.post("/deals/{code}", status_code=201, response_model=responses.Table)
async def play_deal(code: str, call: Call) -> Response:
    """A new table with the deal of a code."""
    challenge = _decoded(code)
    return await call.open(opening.solo_table(challenge, challenge.new_game(_NAME), call.visitor))


async def _daily_games(call: Call) -> list[daily.DailyGame]:
    """Those in play are read first, so that one which ends meanwhile is not missed."""
    games = {
        id: (updated, daily.DailyGame(summary.rules.solo, summary.day, summary.origin, id, None))
        for id, updated, summary in await call.services.store.daily_tables(call.visitor)
    }
    for entry in await call.services.ledger.solo(call.visitor):
        result, table = entry.result, entry.result.table if entry.is_listed else None
        game = daily.DailyGame(result.rules.solo, result.day, result.origin, table, result)
        games[result.table] = entry.ended, game
    return [game for _, game in sorted(games.values(), key=lambda pair: pair[0])]


def _decoded(code: str) -> Challenge:
    with as_invalid():
        return codes.decode(code)

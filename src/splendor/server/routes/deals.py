"""Solo deals that several people play: the daily ones, and those passed on as a code."""

from fastapi import APIRouter, Response

from splendor.server.errors import as_invalid
from splendor.server.players import daily
from splendor.server.routes.context import Call
from splendor.server.schemas import requests, responses
from splendor.server.tables import opening
from splendor.server.views.table import rules_json
from splendor.solo import codes
from splendor.solo.challenge import Challenge

router = APIRouter()

_NAME = "You"


@router.get("/daily")
async def daily_standings(day: str, call: Call) -> list[responses.Daily]:
    """For each level, the caller's game of that day and their streak."""
    return daily.standings(await call.hall.store.daily_games(call.visitor), daily.parse_day(day))


@router.post("/daily", response_model=responses.Table, responses={201: {"model": responses.Table}})
async def play_daily(wish: requests.PlayDaily, call: Call) -> Response:
    """The caller's table for the deal of that level and day, which is made if there is none."""
    hall, day = call.hall, daily.parse_day(wish.day)
    daily.require_today(day)
    challenge = await hall.solvers.daily(opening.checked_rules(wish.level, "points"), day)
    async with hall.daily_lock:  # A second tab must find this table, not spoil it with another.
        for standing in await daily_standings(wish.day, call):
            if standing["level"] == wish.level and standing["table"]:
                return call.show(await hall.find(standing["table"]))
        table = opening.solo_table(challenge, _NAME, call.visitor, day=str(day))
        return await call.add(table)


@router.get("/deals/{code}")
async def read_deal(code: str, call: Call) -> responses.SharedDeal:
    """What a code stands for, without its cards."""
    challenge = _decoded(code)
    return {
        "rules": rules_json(challenge.rules),
        "par": challenge.par,
        "arranged": challenge.arranged,
        "seen": await call.hall.store.first_table(call.visitor, challenge.deal) is not None,
    }


@router.post("/deals/{code}", status_code=201, response_model=responses.Table)
async def play_deal(code: str, call: Call) -> Response:
    """A new table with the deal of a code."""
    table = opening.solo_table(_decoded(code), _NAME, call.visitor)
    return await call.add(table)


def _decoded(code: str) -> Challenge:
    with as_invalid():
        return codes.decode(code)

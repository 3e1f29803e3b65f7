"""Solo deals that several people play: the daily ones, and those passed on as a code."""

import datetime
from contextlib import suppress

from fastapi import APIRouter, Response

from splendor.display.names import UNNAMED
from splendor.rules.game import Game
from splendor.server.errors import Conflict, Damaged, NotFound, as_invalid
from splendor.server.players import daily
from splendor.server.routes.context import Call
from splendor.server.schemas import requests, responses
from splendor.server.tables import opening
from splendor.server.views.position import rules_json
from splendor.solo import codes
from splendor.solo.challenge import Challenge
from splendor.solo.daily import may_be_daily

router = APIRouter()


@router.get("/daily")
async def daily_standings(day: str, call: Call) -> list[responses.Daily]:
    """For each level, the caller's game of that day and their streak."""
    return daily.standings(await _daily_games(call), daily.parse_day(day))


@router.post("/daily", response_model=responses.Table, responses={201: {"model": responses.Table}})
async def play_daily(body: requests.PlayDaily, call: Call) -> Response:
    """The caller's table for the deal of that level and day, which is made if there is none."""
    day = daily.parse_day(body.day)
    daily.require_today(day)
    challenge = await call.services.solvers.daily(opening.checked_rules(body.level, "points"), day)
    async with call.services.daily_lock:  # A second tab must find this table, not spoil it.
        if id := (await _standing(challenge, day, call))["table"]:
            with suppress(Damaged, NotFound):
                return call.show(await call.services.registry.find(id))
        return await _open(challenge, day, call)


@router.get("/deals/{code}")
async def read_deal(code: str, call: Call) -> responses.SharedDeal:
    """What a code stands for, without its cards."""
    challenge, day = await _challenge_and_day(code, call)
    first = await call.services.store.first_table(call.visitor, challenge.deal)
    return {
        "rules": rules_json(challenge.rules),
        "par": challenge.par,
        "arranged": challenge.arranged,
        "seen": first is not None,
        "table": first if first and await _is_in_play(first, call) else None,
        "day": str(day) if day else None,
    }


@router.post("/deals/{code}", status_code=201, response_model=responses.Table)
async def play_deal(code: str, call: Call) -> Response:
    """A new table with the deal of a code. A current daily deal is the caller's daily game."""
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
            raise Conflict(
                "This record shows the cards of a game that you are still playing. "
                "That game would count as a retry, and not toward a streak."
            )
    elif (await _as_daily(challenge, call))[1]:
        raise Conflict(
            "This record shows the cards of a daily deal that you have not played yet. "
            "Your game on it would count as a retry, and not toward a streak."
        )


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


async def _standing(challenge: Challenge, day: datetime.date, call: Call) -> responses.Daily:
    standings = daily.standings(await _daily_games(call), day)
    return next(one for one in standings if one["level"] == challenge.rules.solo)


async def _daily_games(call: Call) -> list[daily.DailyGame]:
    """Those in play are read first, so that one which ends meanwhile is not missed."""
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

"""What the page needs before any table: the pieces, and the visitor's games."""

import math
from typing import Annotated

from fastapi import APIRouter, Query

from splendor import CARDS, NOBLES
from splendor.rules import variant
from splendor.rules.pieces import ALL_NOBLES, GEMS, LETTERS
from splendor.server.limits import LONGEST_NAME
from splendor.server.players.results import house_results, standard_results
from splendor.server.routes.context import Call
from splendor.server.schemas import responses
from splendor.server.views.lists import summary_for
from splendor.solo.odds import ODDS

router = APIRouter()


@router.get("/about")
async def about(call: Call) -> responses.About:
    """The cards, nobles, bots and limits, and where links to this server start."""
    nobles: list[responses.Noble] = [
        {"id": noble.id, "points": noble.points, "needs": dict(zip(LETTERS, noble.needs))}
        for noble in ALL_NOBLES.values()
    ]
    return {
        "cards": [
            {
                "id": card.id,
                "level": card.level,
                "bonus": LETTERS[card.bonus],
                "points": card.points,
                "cost": dict(zip(LETTERS, card.cost)),
            }
            for card in CARDS.values()
        ],
        "nobles": nobles[: len(NOBLES)],
        "extra_nobles": nobles[len(NOBLES) :],
        "bots": call.services.bots,
        "share": call.services.site.share,
        "limits": {
            "name": LONGEST_NAME,
            "tokens": variant.TOKEN_LIMIT,
            "hand": variant.HAND_LIMIT,
            "bonus_goal": variant.BONUS_GOAL,
        },
        "solo_turns": {
            level: each * len(GEMS) + variant.GOLD_TOKENS
            for level, each in variant.GEMS_BY_SOLO_LEVEL.items()
        },
        "odds": [
            {
                "level": level,
                "goal": goal,
                "winnable": kind == "winnable",
                "solver": odds.solver,
                "bot": odds.bot,
                "deals": odds.deals,
            }
            for (level, goal), kinds in ODDS.items()
            for kind, odds in kinds.items()
        ],
    }


@router.get("/tables")
async def list_tables(
    call: Call,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> list[responses.Summary]:
    """The caller's tables, newest first. The last `updated` is `before` for the next page."""
    before = math.inf if before is None else before
    listed = await call.services.store.listed(call.visitor, before, limit)
    now = call.services.timers.uptime()
    return [summary_for(call.visitor, now, *table) for table in await call.summaries(listed)]


@router.get("/turns")
async def list_turns(call: Call) -> list[responses.Summary]:
    """The games by link in which the caller is to move, the most urgent first."""
    now = call.services.timers.uptime()
    tables = await call.summaries(await call.services.store.unfinished(call.visitor))
    tables.sort(key=lambda table: (table[2].deadline or math.inf, table[1]))
    shown = (summary_for(call.visitor, now, *table) for table in tables)
    return [table for table in shown if table["my_turn"] and table["kind"] == "link"]


@router.get("/results")
async def results(call: Call) -> list[responses.SoloResults]:
    """The caller's finished solo games under the standard rules, by level and goal."""
    return standard_results(entry.result for entry in await call.services.ledger.solo(call.visitor))


@router.get("/results/house-rules")
async def results_with_house_rules(call: Call) -> list[responses.HouseResults]:
    """The same for each other target or rule of taking."""
    return house_results(entry.result for entry in await call.services.ledger.solo(call.visitor))

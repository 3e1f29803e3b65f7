"""The route that tells a client about the cards, nobles, bots and limits."""

from fastapi import APIRouter
from typing_extensions import TypedDict

from splendor import CARDS, NOBLES
from splendor.rules import variant
from splendor.rules.pieces import BASE_NOBLES, GEMS, LETTERS
from splendor.server.context import Call
from splendor.server.infra.addresses import Share
from splendor.server.infra.limits import LONGEST_NAME
from splendor.server.schemas import Gem, GemCounts, Goal, LevelCounts, SoloLevel
from splendor.solo.odds import ODDS

router = APIRouter()


class Card(TypedDict):
    id: int
    level: int
    bonus: Gem
    points: int
    cost: GemCounts


class Noble(TypedDict):
    id: int
    points: int
    needs: GemCounts
    extra: bool
    """This is true for a noble that is drawn only under the house rule `extra_nobles`."""


class Limits(TypedDict):
    name: int
    tokens: int
    hand: int
    bonus_goal: int


class Odds(TypedDict):
    """These are the shares of `deals` won by the solver, which sees the decks, and by a bot."""

    level: SoloLevel
    goal: Goal
    winnable: bool
    solver: float
    bot: float
    deals: int


class About(TypedDict):
    cards: list[Card]
    nobles: list[Noble]
    bots: list[str]
    """The built-in bots come first, from the weakest up, and then those that this server adds."""
    share: Share
    limits: Limits
    solo_turns: LevelCounts
    """At each solo level, the tokens last for this many turns."""
    odds: list[Odds]
    """This lists only the odds that have been measured, under the standard rules."""


@router.get("/about")
async def about(call: Call) -> About:
    """Get the cards, nobles, bots and limits, and the address that links to this server use."""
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
        "nobles": [
            {
                "id": noble.id,
                "points": noble.points,
                "needs": dict(zip(LETTERS, noble.needs)),
                "extra": noble.id not in BASE_NOBLES,
            }
            for noble in NOBLES.values()
        ],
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
